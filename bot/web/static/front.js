// The front page of local play.

import { Chart } from "./chart.js";
import { $, ask, make, Refused } from "./common.js";

const chart = new Chart($("chart"));

function trouble(error) {
  $("trouble").textContent = error instanceof Refused ? error.message : "Weather Gage is not running. Start it again, and reload.";
  $("trouble").scrollIntoView({ block: "nearest" });
}

async function begin(wanted, pressed) {
  pressed.disabled = true;
  await ask("/games", wanted).then(({ id }) => location.assign(`/game/${id}/`), trouble);
  pressed.disabled = false;
}

async function drawOpening() {
  const query = () => String(new URLSearchParams({ scenario: $("scenario").value, visibility: $("visibility").value }));
  const asked = query();
  const opening = await ask(`/opening?${asked}`);
  if (asked !== query()) return;
  $("trouble").textContent = "";
  $("sea").hidden = !opening.chart;
  if (!opening.chart) return;
  chart.draw(opening);
  chart.look(chart.whole());
}

function offer({ begun, lessons, games, scenarios }) {
  const card = (tag, properties, title, detail) => make(tag, properties, make("strong", {}, title), make("small", {}, detail));
  $("resume").hidden = !begun.length;
  $("begun").append(...begun.map(({ id, title, detail }) => card("a", { href: `/game/${id}/` }, title, detail)));
  for (const { scenario, title, pitch, options } of lessons) {
    const onclick = (event) => begin({ scenario, options }, event.currentTarget);
    $("lessons").append(card("button", { type: "button", onclick }, title, pitch));
  }
  for (const { name, title } of games) {
    const own = scenarios.filter(({ game }) => game === name);
    $("scenario").append(make("optgroup", { label: title }, ...own.map((one) => new Option(one.title, one.name))));
  }
  $("scenario").onchange = () => {
    const chosen = scenarios.find(({ name }) => name === $("scenario").value);
    const options = Object.entries(games.find(({ name }) => name === chosen.game).options);
    const box = (value) => make("input", { type: "checkbox", value, checked: chosen.options.includes(value) });
    $("figures").textContent = chosen.figures;
    $("setting").textContent = chosen.briefing;
    $("side").replaceChildren(...chosen.sides.map((side) => new Option(side)));
    $("options").replaceChildren(...options.map(([name, title]) => make("label", {}, box(name), title)));
    $("visibility").value = "";
    drawOpening().catch(trouble);
  };
  $("scenario").onchange();
}

$("visibility").onchange = () => drawOpening().catch(trouble);
$("new").onsubmit = (event) => {
  event.preventDefault();
  const fields = ["scenario", "side", "level", "visibility"].map((id) => [id, $(id).value]);
  const options = [...$("options").querySelectorAll(":checked")].map((box) => box.value).join(", ") || "none";
  begin({ ...Object.fromEntries(fields), options }, event.submitter);
};
ask("/games").then(offer, trouble);
