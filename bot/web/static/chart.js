// Pan, zoom and animate the SVG that the server draws. This knows no rule of any game.

import { $ } from "./common.js";

const HULL = 120; // the length at which the server draws a hull
const HANDLE = 84; // pixels from the end of a move to its handle, so that near courses lie a finger apart
const REACH = 24; // pixels within which a tap finds a thing
const SLOP = 8; // pixels that a finger may slip in a tap
const CLEAR = [34, 46, 34, 78]; // pixels at the left, top, right and bottom, which the controls and labels need
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const pair = (text) => text.split(",").map(Number);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const mix = (a, b, share) => a + (b - a) * share;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

function along(path, share) {
  const legs = path.slice(1).map((end, n) => apart(path[n], end));
  let left = share * legs.reduce((sum, leg) => sum + leg, 0);
  for (const [n, leg] of legs.entries()) {
    if (leg && left <= leg) return path[n].map((start, axis) => mix(start, path[n + 1][axis], left / leg));
    left -= leg;
  }
  return path.at(-1);
}

export class Chart {
  view = { x: 0, y: 0, zoom: 1 }; // the place in the middle, and pixels to the game's unit
  pins = [];
  moves = [];
  steered = false; // whether the player has chosen the view
  playing = false;

  constructor(svg) {
    this.svg = svg;
    new ResizeObserver(() => this.box && this.look(this.steered ? this.view : this.whole())).observe(svg);
  }

  draw({ chart, box, unit, rose, alt }, moves = []) {
    const first = !this.box;
    Object.assign(this, { box, unit });
    this.svg.innerHTML = chart;
    this.svg.ariaLabel = alt;
    $("rose").innerHTML = rose;
    this.grid = Boolean(this.svg.querySelector(".grid"));
    const pins = this.svg.querySelector(".pins");
    this.pins = [...pins.children].map((node) => ({
      node,
      ...node.dataset,
      kind: node.classList[0],
      at: pair(node.dataset.at),
      turn: 0,
    }));
    this.moves = moves.map((choice) => this.handleFor(choice, pins));
    this.look(first ? this.whole() : this.view);
  }

  handleFor(choice, parent) {
    const node = document.createElementNS(this.svg.namespaceURI, "g");
    const out = this.grid ? 0 : HANDLE;
    node.setAttribute("class", choice.given ? "move given" : "move");
    node.innerHTML = `<title></title><path class="ray" d="M0,0V${-out}"/><circle cy="${-out}" r="9"/><path d="M-4,${2 - out}l4,-5l4,5"/>`;
    node.firstChild.textContent = `${choice.label}. ${choice.detail}`;
    parent.insertBefore(node, parent.querySelector(".label"));
    const [x, y, heading] = choice.ends;
    const angle = (heading * Math.PI) / 180;
    return { node, choice, heading, at: [x, y], offset: [out * Math.sin(angle), -out * Math.cos(angle)] };
  }

  get size() {
    return [this.svg.clientWidth || 1, this.svg.clientHeight || 1];
  }

  // Find how far these places, and the handles of the moves, reach on each axis at a zoom, in pixels.
  extent(places, zoom) {
    const spots = [...places.map((at) => ({ at, offset: [0, 0] })), ...this.moves];
    return [0, 1].map((axis) => {
      const along = spots.map(({ at, offset }) => at[axis] * zoom + offset[axis]);
      return [Math.min(...along) - CLEAR[axis], Math.max(...along) + CLEAR[axis + 2]];
    });
  }

  whole() {
    const [corners, size] = [[this.box.slice(0, 2), this.box.slice(2)], this.size];
    const air = Math.max(Math.min(...size) * 0.3 - 120, 0);
    let zoom = Math.min(...size.map((side, axis) => side / (corners[1][axis] - corners[0][axis])));
    const fits = () => this.extent(corners, zoom).every(([low, high], axis) => high - low <= size[axis] - air);
    for (let tries = 0; tries < 30 && !fits(); tries++) zoom *= 0.96;
    const [x, y] = this.extent(corners, zoom).map(([low, high]) => (low + high) / 2 / zoom);
    return { x, y, zoom };
  }

  pixel([x, y]) {
    const { view, screen } = this;
    return [screen[0] / 2 + (x - view.x) * view.zoom, screen[1] / 2 + (y - view.y) * view.zoom];
  }

  place([x, y]) {
    const { view, screen } = this;
    return [view.x + (x - screen[0] / 2) / view.zoom, view.y + (y - screen[1] / 2) / view.zoom];
  }

  look(view) {
    Object.assign(this, { view, screen: this.size });
    const put = (node, [x, y], more = "") => node.setAttribute("transform", `translate(${x} ${y})${more}`);
    put(this.svg.querySelector(".world"), this.pixel([0, 0]), `scale(${view.zoom})`);
    for (const pin of this.pins) pin.px = this.pixel(pin.at);
    const least = this.leastScale();
    const taken = [];
    for (const pin of this.pins.filter((pin) => pin.kind === "hull")) {
      const scale = Math.max(pin.scale * view.zoom, least);
      const [x, y] = pin.px;
      const angle = (pin.heading * Math.PI) / 180;
      pin.half = [Math.sin(angle), Math.cos(angle)].map((part) => scale * Math.max(36, 68 * Math.abs(part)));
      put(pin.node, pin.px, `rotate(${pin.turn})scale(${scale})`);
      if (pin.name) taken.push([x - pin.half[0], y - pin.half[1], x + pin.half[0], y + pin.half[1]]);
    }
    for (const move of this.moves) {
      const [x, y] = this.pixel(move.at);
      move.px = [x + move.offset[0], y + move.offset[1]];
      put(move.node, [x, y], `rotate(${move.heading})scale(${this.grid ? Math.min(1.2, view.zoom / 26) : 1})`);
      taken.push([move.px[0] - 7, move.px[1] - 7, move.px[0] + 7, move.px[1] + 7]);
    }
    for (const pin of this.pins) {
      if (pin.kind === "label") put(pin.node, this.clearSpot(pin, taken));
      else if (pin.kind === "axis") {
        const top = pin.node.classList.contains("top");
        pin.node.classList.toggle("crowded", pin.at[top ? 0 : 1] % Math.ceil(22 / view.zoom) > 0);
        put(pin.node, top ? [pin.px[0], 14] : [11, pin.px[1] + 4]);
      } else if (pin.kind !== "hull") put(pin.node, pin.px, `scale(${clamp(least * 1.8, 0.45, 0.8)})`);
    }
    this.rule();
  }

  // Small hulls are enlarged until most would touch a neighbour.
  leastScale() {
    if (this.grid) return clamp(this.view.zoom, 16, 30) / HULL;
    const places = this.pins.filter((pin) => pin.kind === "hull" && pin.name).map((pin) => pin.px);
    const gaps = places.map((at) => Math.min(...places.map((other) => (other === at ? 999 : apart(at, other)))));
    const gap = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 3)] ?? 999;
    return clamp(gap * 0.85, 24, clamp(Math.min(...this.screen) / 9, 48, 76)) / HULL;
  }

  // Find a label a place beside its subject, or hide it until the chart is zoomed.
  clearSpot(pin, taken) {
    pin.ship ??= pin.name && this.pins.find((other) => other.kind === "hull" && other.name === pin.name);
    pin.lines ??= [...pin.node.querySelectorAll("text")].map((text) => text.textContent.length);
    const [x, y] = pin.ship?.px ?? pin.px;
    const [across, up] = pin.ship?.half ?? [10, 10];
    const half = Math.max(pin.lines[0] * 3.8, (pin.lines[1] ?? 0) * 3, pin.name ? 20 : 0);
    const depth = (pin.lines[1] ? 14 : 0) + (pin.node.querySelector(".bar") ? 10 : 3);
    const spots = [
      ...(pin.node.matches(".name, .remark") ? [] : [[x, y + 4]]),
      [x, y - up - depth - 2],
      [x, y + up + 14],
      [x + across + half + 3, y + 5 - depth / 2],
      [x - across - half - 3, y + 5 - depth / 2],
    ];
    const rect = ([x, y]) => [x - half, y - 12, x + half, y + depth];
    const clear = spots.filter((spot) => !taken.some((other) => overlap(rect(spot), other)));
    const anyway = pin.node.matches(".picked") && this.moves.length ? spots[0] : null; // among her own handles
    const spot = clear.find(([x]) => x > half && x < this.screen[0] - half) ?? clear[0] ?? anyway;
    pin.node.classList.toggle("crowded", !spot);
    pin.rect = spot && rect(spot);
    if (spot) taken.push(pin.rect);
    return spot ?? spots[0];
  }

  rule() {
    const ruling = this.svg.querySelector(".ruling.open");
    $("scale").hidden = !(ruling && this.unit);
    if ($("scale").hidden) return;
    const most = 130 / this.view.zoom;
    const power = 10 ** Math.floor(Math.log10(most));
    const step = power * [5, 2, 1].find((figure) => figure * power <= most);
    const [[left, top], [right, bottom]] = [this.place([0, 0]), this.place(this.screen)];
    let path = "";
    for (let x = Math.ceil(left / step) * step; x < right; x += step) path += `M${x},${top}V${bottom}`;
    for (let y = Math.ceil(top / step) * step; y < bottom; y += step) path += `M${left},${y}H${right}`;
    ruling.setAttribute("d", path);
    $("scale").textContent = `${step.toLocaleString("en")} ${this.unit}`;
    $("scale").style.width = `${step * this.view.zoom}px`;
  }

  // Slide the chart by so many pixels, and zoom it about a pixel.
  steer(by, factor = 1, about = this.screen.map((side) => side / 2)) {
    const whole = this.whole().zoom;
    const zoom = clamp(this.view.zoom * factor, whole / 12, this.grid ? 160 : whole * 60);
    const [x, y] = this.place(about);
    const back = (axis) => (about[axis] + by[axis] - this.screen[axis] / 2) / zoom;
    this.steered = true;
    this.look({ x: x - back(0), y: y - back(1), zoom });
  }

  async glide(to, time, step = () => {}) {
    const [from, start] = [this.view, performance.now()];
    const mine = Symbol();
    this.gliding = mine;
    for (let share = 0; share < 1; ) {
      const hurried = calm.matches || document.hidden || this.gliding !== mine;
      share = hurried ? 1 : clamp((performance.now() - start) / time, 0, 1);
      const eased = share * share * (3 - 2 * share);
      step(eased);
      const part = (key) => mix(from[key], to[key], eased);
      this.look(to ? { x: part("x"), y: part("y"), zoom: part("zoom") } : this.view);
      if (share < 1) await new Promise(requestAnimationFrame);
    }
  }

  showWhole() {
    this.steered = false;
    return this.glide(this.whole(), 300);
  }

  // Bring a ship and her moves into view, and on a grid close enough for her squares to be tapped.
  async find(name) {
    const ship = this.ships().get(name);
    if (!ship) return;
    const zoom = this.grid ? Math.max(this.view.zoom, 22) : this.view.zoom;
    const [x, y] = this.extent([ship.at], zoom).map(([low, high], axis) => {
      const half = this.screen[axis] / 2;
      const middle = zoom > this.view.zoom ? ship.at[axis] : this.view["xy"[axis]];
      return clamp(middle * zoom, high - half, low + half) / zoom;
    });
    if (apart(this.pixel([x, y]), this.pixel([this.view.x, this.view.y])) > 1 || zoom > this.view.zoom) {
      await this.glide({ x, y, zoom }, 250);
    }
  }

  ships() {
    return new Map(this.pins.filter((pin) => pin.kind === "hull" && pin.name).map((pin) => [pin.name, pin]));
  }

  // Sail the ships from where they were `before` to where they are drawn, and fire their guns.
  async play(before) {
    const runs = [];
    for (const [name, ship] of this.ships()) {
      const old = before.get(name);
      if (!old) continue;
      const wake = ship.wake?.split(" ").map(pair) ?? [ship.at];
      const nearest = wake.reduce((best, at, n) => (apart(at, old.at) <= apart(wake[best], old.at) ? n : best), 0);
      const swing = ship.scale > 0 ? ((old.heading - ship.heading + 540) % 360) - 180 : 0;
      runs.push({ ship, swing, path: [old.at, ...wake.slice(nearest + 1), ship.at] });
    }
    const sail = (share) => {
      for (const { ship, swing, path } of runs) Object.assign(ship, { at: along(path, share), turn: swing * (1 - share) });
    };
    const fired = this.svg.classList.contains("plot") ? ".past" : "";
    const stages = ["sailing", ...(this.svg.querySelector(`.shot${fired}`) ? ["firing"] : [])];
    if (this.svg.querySelector(`.shot.arrow${fired}`) && fired) stages.reverse(); // steamers fire, and then move
    this.steered &&= runs.some(({ ship }) => ship.px.every((at, axis) => at > 0 && at < this.screen[axis]));
    this.playing = true;
    sail(0);
    for (const stage of stages) {
      this.svg.dataset.stage = stage;
      const to = stage === "sailing" && !this.steered ? this.whole() : null;
      await this.glide(to, this.playing ? 1000 : 1, stage === "sailing" ? sail : undefined);
    }
    delete this.svg.dataset.stage;
    this.playing = false;
  }

  hurry() {
    Object.assign(this, { playing: false, gliding: null });
  }

  // Say what lies under a pixel: a ship, a move that is on offer, or else only a place.
  under(px) {
    const [x, y] = px;
    const things = [
      ...[...this.ships().values()].map((ship) => ({ ship: ship.name, off: apart(px, ship.px), reach: Math.max(...ship.half) })),
      ...this.moves.map((move) => ({ choice: move.choice, off: apart(px, move.px), reach: 0 })),
    ];
    const reach = this.grid ? Math.max(this.view.zoom * 0.62, 12) : REACH;
    const [nearest] = things.filter((thing) => thing.off <= Math.max(reach, thing.reach)).sort((a, b) => a.off - b.off);
    const label = this.pins.find((pin) => pin.name && pin.rect && overlap(pin.rect, [x, y, x, y]));
    return nearest ?? (label && !this.grid ? { ship: label.name } : { at: this.place(px) });
  }

  // Only one finger that goes down and up in one place is a tap, so panning never gives an order.
  listen(onTap) {
    const { svg } = this;
    const fingers = new Map();
    let tap = null;
    const where = (event) => {
      const { left, top } = svg.getBoundingClientRect();
      return [event.clientX - left, event.clientY - top];
    };
    svg.onpointerdown = (event) => {
      if (event.button || !this.box) return;
      svg.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, where(event));
      tap = fingers.size === 1 && !this.playing ? where(event) : null;
      if (this.playing) this.hurry();
    };
    svg.onpointermove = (event) => {
      const [was, now] = [fingers.get(event.pointerId), where(event)];
      if (!was || (tap && apart(tap, now) < SLOP)) return;
      tap = null;
      fingers.set(event.pointerId, now);
      const other = [...fingers.values()].find((at) => at !== now);
      const by = now.map((at, axis) => (at - was[axis]) / fingers.size);
      if (!other) return this.steer(by);
      const middle = was.map((at, axis) => mix(at, other[axis], 0.5));
      this.steer(by, apart(now, other) / (apart(was, other) || 1), middle);
    };
    svg.onpointerup = svg.onpointercancel = (event) => {
      fingers.delete(event.pointerId);
      if (tap && event.type === "pointerup") onTap(this.under(tap), event.shiftKey);
      tap = null;
    };
    svg.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      if (this.box) this.steer([0, 0], 2 ** clamp(-pixels / 400, -0.5, 0.5), where(event));
    };
    svg.onkeydown = (event) => {
      const by = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
      const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey || !(by || factor || event.key === "0")) return;
      event.preventDefault();
      if (by || factor) this.steer(by ?? [0, 0], factor);
      else this.showWhole();
    };
  }
}
