// A game's page. The server says what may be done; this shows it, and sends back what was tapped.

import { Chart } from "./chart.js";
import { $, ask, make, Refused } from "./common.js";

const WORDS = ["status", "orders", "headline", "report", "briefing", "lesson", "result", "key"];
const chart = new Chart($("chart"));
const seat = Number(new URLSearchParams(location.search).get("seat")) || 0;

let state = {};
let conditions = {};
let picked = [];
let several = false; // whether a tap adds a ship to those picked
let menu = ""; // the label of the one that is open
let enemy = null; // whose orders are offered, since she was the last tapped
let turn = null; // that the slider shows, or null for the present
let unsure = null; // a tap whose answer never came
let queue = Promise.resolve();
let waiting = 0;
let retry = 0; // the timer that tries a dropped connection again

// Requests go one at a time, so that orders arrive as they were given.
function inTurn(work) {
  waiting += 1;
  $("panel").ariaBusy = "true";
  queue = queue.then(work).catch(trouble).then(() => {
    waiting -= 1;
    $("panel").ariaBusy = String(waiting > 0);
  });
  return queue;
}

function trouble(error) {
  if (!(error instanceof Refused)) {
    $("link").textContent = unsure
      ? "The connection dropped, and your last order may not have been saved. Checking…"
      : "The connection has dropped. Trying again…";
    clearTimeout(retry);
    retry = setTimeout(refresh, 2000);
  } else if ([401, 403, 404].includes(error.status) || (error.status === 400 && !state.stamp)) {
    const door = make("main", { role: "alert" }, make("h1", {}, "Weather Gage"), make("p", {}, error.message));
    document.body.replaceChildren(make("div", { hidden: true }, ...document.body.children), door);
    document.body.className = "door";
  } else {
    toast(true, error.message);
  }
}

function toast(refused, ...words) {
  $("toast").className = refused ? "refused" : "";
  $("toast").replaceChildren(...words.filter(Boolean));
}

function stateAt(when) {
  const query = new URLSearchParams([["seat", seat], ["seen", state.seen ?? ""], ...picked.map((ship) => ["ships", ship])]);
  if (when !== null) query.set("turn", when);
  if (unsure) query.set("ticket", unsure.ticket);
  return ask(`state?${query}`);
}

const refresh = () => inTurn(async () => receive(await stateAt(turn)));

function send(tap) {
  const { round } = state; // as he saw it, so that an order for a turn that has gone is refused
  const ships = picked;
  return inTurn(async () => {
    if (unsure) await receive(await stateAt(turn));
    const ticket = crypto.getRandomValues(new Uint32Array(2)).join("-");
    unsure = { ticket, stamp: state.stamp };
    const next = await ask("orders", { round, seat, ships, ticket, seen: state.seen, ...tap }).catch((error) => {
      if (error instanceof Refused) unsure = null;
      throw error;
    });
    [unsure, turn] = [null, null];
    if (!next.refused && tap.text === $("typed").value) $("typed").value = "";
    answer(next);
    await receive(next);
  });
}

function answer({ said, reply, refused, offers }) {
  $("reply").innerHTML = reply;
  $("offers").replaceChildren(...offers.map(({ label, press }) => button(label, () => send({ press }))));
  const lines = [...$("reply").children];
  const brief = !offers.length && lines.length < 3 && $("reply").textContent.length < 240;
  $("answer").hidden = brief;
  toast(refused, !refused && make("p", {}, make("code", {}, said)), ...(brief ? lines : []));
  if (brief) return;
  $("toast").replaceChildren();
  $("answer").focus();
  $("panel").scrollTop = 0;
}

// Show a state, first playing out any turns that have gone by.
async function receive(next) {
  $("link").textContent = "";
  const urgent = unsure || next.refused; // which no headline must cover
  if (unsure) {
    const unchanged = next.stamp === unsure.stamp;
    const doubt = unchanged ? "was not saved. Give it again." : "may not have been saved. Check your orders.";
    toast(!next.saved, `Connected again. Your last order ${next.saved ? "was saved." : doubt}`);
    unsure = null;
  }
  const fresh = turn === null && next.last > state.last && state.turn === state.last;
  for (let missed = Math.max(state.turn + 1, next.turn - 4); fresh && next.chart && missed < next.turn; missed++) {
    await show(await stateAt(missed), true, urgent);
  }
  await show(next, fresh, urgent);
}

async function show(next, fresh, urgent) {
  const [was, before] = [state, chart.ships()];
  state = next;
  conditions = next.conditions ?? conditions;
  const opened = next.round > was.round;
  if (opened) [enemy, $("answer").hidden, $("panel").scrollTop] = [null, true, 0];
  if (opened || next.notes) $("notes").innerHTML = next.notes ?? "";
  if (next.picked && waiting < 2) picked = next.picked;
  for (const id of WORDS.filter((id) => id in next && next[id] !== was[id])) $(id).innerHTML = next[id];
  if ((fresh || opened) && !urgent) toast(false, ...$("headline").cloneNode(true).children);
  frame();
  tellTimes();
  if (next.ordering) command();
  $("sea").classList.toggle("by-eye", Boolean(next.picture));
  $("floor").hidden = !next.picture;
  if (next.picture) {
    if (next.picture !== was.picture) Object.assign($("picture"), { src: next.picture, alt: next.alt });
    return;
  }
  $("chart").classList.toggle("plot", Boolean(next.menus));
  chart.draw(next, next.ordering ? next.menus.flatMap(({ choices }) => choices.filter(({ ends }) => ends)) : []);
  if (next.notice && !fresh && next.notice !== was.notice) toast(false, next.notice);
  if (next.turn === was.turn + 1 || fresh) await chart.play(before);
  else if (next.seen !== was.seen && !chart.steered) chart.look(chart.whole());
}

function frame() {
  document.title = `${state.title} · Weather Gage`;
  $("title").textContent = state.title;
  $("home").hidden = !state.local;
  const seats = state.seats.filter(([number]) => number !== state.seat);
  $("seats").replaceChildren(...seats.map(([number, side]) => make("a", { href: `?seat=${number}` }, side)));
  if (state.over && state.local) $("seats").append(make("a", { href: "/", className: "primary" }, "Play again"));
  $("helm").hidden = $("command").hidden = !state.ordering;
  $("ready").textContent = state.ready ? "Not ready" : "Ready";
  $("ready").className = state.ready ? "" : "primary";
  $("run").hidden = state.ready || state.placing;
  $("hint").hidden = !state.practice;
  $("again").hidden = !state.again;
  $("prompt").textContent = advice();
  $("past").hidden = !state.last;
  $("slider").max = state.last;
  $("slider").value = turn ?? state.turn;
  const now = state.turn === state.last && !state.over;
  $("when").textContent = $("slider").ariaValueText = now ? "Now" : state.turn ? `Turn ${state.turn}` : "Opening";
}

function tellTimes() {
  for (const time of document.querySelectorAll("time")) {
    const date = new Date(time.dataset.seconds * 1000);
    const minutes = (date - Date.now()) / 60000;
    const [unit, size] = Math.abs(minutes) > 2880 ? ["day", 1440] : Math.abs(minutes) > 90 ? ["hour", 60] : ["minute", 1];
    const told =
      time.dataset.style === "R"
        ? new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(Math.round(minutes / size), unit)
        : date.toLocaleString([], { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
    if (told !== time.textContent) time.textContent = told;
  }
}

function button(label, onclick, pressed, more = {}) {
  const { detail, ...properties } = more;
  const made = make("button", { type: "button", name: label, onclick, ...properties }, label, detail && make("small", {}, detail));
  if (pressed !== undefined) made.ariaPressed = String(pressed);
  return made;
}

// Replace a group's buttons, and keep the keyboard's place among them.
function fill(id, buttons) {
  const focused = $(id).contains(document.activeElement) && document.activeElement.name;
  $(id).replaceChildren(...buttons.filter(Boolean));
  if (focused) $(id).elements.namedItem(focused)?.focus?.({ preventScroll: true });
}

function command() {
  const { ships, groups, menus } = state;
  const exactly = (group) => group.length === picked.length && group.every((ship) => picked.includes(ship));
  const toggle = () => {
    several = !several;
    command();
  };
  fill("fleet", [
    ...groups.map(({ name, ships }) => button(name, () => pick(exactly(ships) ? [] : ships), exactly(ships), { className: "group" })),
    groups.length > 0 && ships.length > 2 && button("Several…", toggle, several, { className: "group" }),
    ...(ships.length > 1 ? ships : []).map(({ name, ordered }) =>
      button(name, (event) => pickShip(name, event.shiftKey, true), picked.includes(name), { className: ordered ? "ordered" : "" }),
    ),
  ]);
  const about = menus.flatMap(({ choices }) => choices.filter((choice) => enemy && choice.enemy === enemy));
  const all = [...(about.length ? [{ label: enemy, choices: about }] : []), ...menus];
  const open = all.find(({ label }) => label === menu) ?? all[0];
  const turnTo = (label) => () => {
    menu = label;
    command();
    if ($("grip").offsetParent) $("choices").scrollIntoView(); // on a phone they may be out of sight
  };
  fill("tabs", all.map(({ label }) => button(label, turnTo(label), label === open.label)));
  fill("choices", (open?.choices ?? []).map((one) => button(one.label, () => choose(one), one.given, { detail: one.detail })));
}

function advice() {
  if (state.turn < state.last) return "This is a past turn. Slide to the right to come back.";
  if (!state.ordering || !state.ships.length) return state.picture ? "" : "Tap a ship to see how she fares.";
  if (!picked.length) return state.picture ? "Pick a ship to give her orders." : "Tap one of your ships to give her orders.";
  if (state.picture) return "Judge the range, and give it under Guns.";
  if (state.placing) return "Tap a square in your zone to place her.";
  return `Tap ${picked.length > 1 ? "" : "an arrow or "}the sea to steer, or an enemy to fire.`;
}

function pick(ships) {
  [picked, enemy] = [ships, null];
  $("toast").replaceChildren();
  if (ships.length === 1) describe(ships[0], make("p", { className: "small" }, advice()));
  return refresh();
}

function pickShip(name, adding, toggle) {
  const others = picked.filter((ship) => ship !== name);
  const was = others.length < picked.length;
  pick(adding || several ? [...others, ...(was ? [] : [name])] : toggle && was && !others.length ? [] : [name]);
  if (picked.length === 1) inTurn(() => chart.find(name));
}

function describe(name, more) {
  toast(false, make("p", {}, make("strong", {}, name), conditions[name] && ` · ${conditions[name]}`), more);
}

function choose({ label, detail, value, blanks }) {
  if (!blanks.length) return send({ choice: value });
  const inputs = blanks.map(({ example, required }) => make("input", { value: example, required, autocomplete: "off" }));
  const { round } = state;
  $("asks").textContent = label;
  $("about").textContent = detail;
  $("blanks").replaceChildren(...blanks.map((blank, n) => make("label", {}, blank.label, inputs[n])));
  $("form").onsubmit = () => send({ choice: value, answers: inputs.map((input) => input.value), round });
  $("form").showModal();
}

function tapped({ ship, choice, at }, adding) {
  const ordering = state.ordering && picked.length > 0;
  if (state.ordering && state.ships.length > 1 && state.ships.some(({ name }) => name === ship)) return pickShip(ship, adding);
  if (ordering && choice) return choose(choice);
  if (ordering && at) return send({ at });
  if (ordering && !state.placing && state.enemies.includes(ship)) {
    menu = enemy = ship;
    const fire = state.menus.flatMap(({ choices }) => choices).find((one) => one.fires && one.enemy === ship);
    return fire ? choose(fire) : send({ enemy: ship });
  }
  return ship ? describe(ship) : $("toast").replaceChildren();
}

function slideTo(when) {
  turn = when >= state.last ? null : Math.max(when, 0);
  chart.hurry();
  $("toast").replaceChildren();
  if (waiting < 2) refresh(); // else one is queued, and will ask for the latest
}

// A second tap must not end the next turn as well.
async function close(text) {
  if ($("helm").ariaDisabled) return;
  $("helm").ariaDisabled = "true";
  await send({ text });
  $("helm").ariaDisabled = null;
}

async function watch() {
  while (document.body.className !== "door") {
    try {
      if (document.hidden) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
      const { stamp } = await ask(`wait?seat=${seat}&stamp=${state.stamp}`);
      await queue;
      if (stamp === state.stamp) continue;
      const before = state;
      await refresh();
      if (state !== before) continue;
    } catch (error) {
      trouble(error);
    }
    await new Promise((again) => setTimeout(again, 2000));
  }
}

chart.listen(tapped);
for (const said of document.querySelectorAll("[data-say]")) said.onclick = () => send({ text: said.dataset.say });
$("run").onclick = () => close("run on");
$("ready").onclick = () => close(state.ready ? "unready" : "ready");
$("closer").onclick = () => chart.steer([0, 0], 1.5);
$("farther").onclick = () => chart.steer([0, 0], 1 / 1.5);
$("whole").onclick = () => chart.showWhole();
$("slider").oninput = () => slideTo($("slider").valueAsNumber);
$("back").onclick = () => slideTo($("slider").valueAsNumber - 1);
$("forth").onclick = () => slideTo($("slider").valueAsNumber + 1);
$("cancel").onclick = () => $("form").close();
$("dismiss").onclick = () => {
  $("answer").hidden = true;
};
$("grip").onclick = () => {
  $("grip").ariaExpanded = String(document.body.classList.toggle("reading"));
};
$("typing").onsubmit = (event) => {
  event.preventDefault();
  if ($("typed").value.trim()) send({ text: $("typed").value });
};
document.onkeydown = (event) => {
  if (event.key === "Escape" && picked.length && !$("form").open) pick([]);
};
setInterval(tellTimes, 20000);
refresh().then(watch);
