// Panning, zooming and the arrow keys, and room for as many names as the zoom allows.
import { select, zoom, zoomIdentity, zoomTransform } from "./vendor/libraries.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const WORLD = { left: -70, top: 90, right: 1460, bottom: 1320 };
const [SMALLEST, WIDE, CLOSE] = [0.24, 0.34, 0.45];
const map = /** @type {SVGSVGElement} */ (document.querySelector("#map"));
const world = /** @type {SVGGElement} */ (map.querySelector("#world"));
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const surface = select(map);
/** @type {import("d3-zoom").ZoomBehavior<SVGSVGElement, unknown>} */
const zooming = zoom();
let framed = "";
let shown = "";
let byHand = false;
let named = 0;
/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} selector */
const all = (selector) => /** @type {SVGGElement[]} */ ([...map.querySelectorAll(selector)]);
/** @param {SVGGElement} city */
const place = (city) => city.transform.baseVal.getItem(0).matrix;
/** Marks grow far less than the map does. @param {number} scale */
const markSize = (scale) => Math.min(Math.max(scale / 0.4, 0.88), 1.45);

zooming.clickDistance(8).on("zoom", ({ transform, sourceEvent }) => {
  byHand ||= Boolean(sourceEvent);
  world.setAttribute("transform", transform);
  world.style.setProperty("--pin", `${markSize(transform.k) / transform.k}`);
  world.classList.toggle("wide", transform.k < WIDE);
  if (transform.k !== named) placeNames();
});
zooming.translateExtent([
  [WORLD.left - 160, WORLD.top],
  [WORLD.right + 160, WORLD.bottom],
]);
surface.call(zooming).on("dblclick.zoom", null);

/** @param {Box} box @param {number} most */
function fitting(box, most) {
  const scale = Math.min(
    map.clientWidth / (box.right - box.left),
    map.clientHeight / (box.bottom - box.top),
    most,
  );
  return zoomIdentity
    .translate(map.clientWidth / 2, map.clientHeight / 2)
    .scale(Math.max(scale, zooming.scaleExtent()[0]))
    .translate(-(box.left + box.right) / 2, -(box.top + box.bottom) / 2);
}

/** @param {import("d3-zoom").ZoomTransform} view */
function go(view) {
  const size = /** @type {[number, number]} */ ([map.clientWidth, map.clientHeight]);
  const within = zooming.constrain()(view, [[0, 0], size], zooming.translateExtent());
  if (calm.matches || !named) surface.call(zooming.transform, within);
  else surface.transition().duration(300).call(zooming.transform, within);
}

/** @param {SVGGElement} city */
function inView(city) {
  const [x, y] = zoomTransform(map).apply([place(city).e, place(city).f]);
  return x > 8 && x < map.clientWidth - 8 && y > 16 && y < map.clientHeight - 8;
}

/** @param {SVGGElement[]} cities */
function frame(cities) {
  const [xs, ys] = [cities.map((city) => place(city).e), cities.map((city) => place(city).f)];
  const [left, right] = [Math.min(...xs) - 90, Math.max(...xs) + 90];
  go(
    fitting(
      { left, right, top: Math.min(...ys) - 120, bottom: Math.max(...ys) + 80 },
      Math.max(CLOSE, zooming.scaleExtent()[0]),
    ),
  );
}

/**
 * The map moves for another scene, or for something new that is out of view: never under a finger that plays.
 * @param {string} scene
 */
export function refresh(scene = shown) {
  const cities = all("[data-focus]");
  if (!cities.length || !map.clientHeight) return;
  const [across, down] = [
    map.clientWidth / (WORLD.right - WORLD.left),
    map.clientHeight / (WORLD.bottom - WORLD.top),
  ];
  zooming.scaleExtent([Math.min(across, Math.max(down, SMALLEST)), 2]);
  const focus = `${cities.map((city) => city.id)} ${map.clientWidth} ${map.clientHeight}`;
  if (!framed || (scene !== shown && !byHand) || (focus !== framed && !cities.every(inView))) frame(cities);
  [framed, shown] = [focus, scene];
  placeNames();
}

/** @param {Box} one @param {Box} other */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** Measuring lays the whole map out, which is too slow for each frame of a zoom. @param {SVGTextElement} name */
function widthOf(name) {
  const width = widths.get(name.textContent) || name.getComputedTextLength();
  widths.set(name.textContent, width);
  return width;
}

/** Each name takes the first free side of its city. Those that matter least give way. */
function placeNames() {
  named = zoomTransform(map).k;
  const spread = named / markSize(named);
  const towns = all(".city").map((city) => {
    const name = /** @type {SVGTextElement} */ (map.querySelector(`#${city.id.replace("city", "name")}`));
    const [x, y] = [place(city).e * spread, place(city).f * spread];
    const reach = city.querySelector(".cubes, [href='#station']") ? 13 : 8;
    const box = { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
    return { name, x, y, reach, box, width: widthOf(name), rank: Number(city.dataset.rank) };
  });
  const taken = all(".pawn").map((pawn) => {
    const figure = place(/** @type {SVGGElement} */ (pawn.querySelector(".pin > g")));
    const [x, y] = [place(pawn).e * spread + figure.e, place(pawn).f * spread + figure.f];
    return { left: x - 8, top: y - 14, right: x + 8, bottom: y + 9 };
  });
  for (const { name, x, y, reach, width, rank, box } of towns.toSorted((a, b) => a.rank - b.rank)) {
    const [far, low] = [reach + width / 2 + (reach > 8 ? 9 : 6), reach + 7];
    const sides = [
      [0, low],
      [-far, 0],
      [far, 0],
      [0, -low - 3],
    ];
    const around = sides.map(([east, south]) => {
      const [left, top] = [x + east - width / 2, y + south - 5.5];
      return { east, south, left, top, right: left + width, bottom: top + 11 };
    });
    const free = around.filter((side) => !taken.some((other) => overlap(side, other)));
    const clear = free.find((side) => !towns.some((town) => town.box !== box && overlap(side, town.box)));
    const side = clear ?? (rank <= 0 ? free[0] : undefined);
    name.style.visibility = side ? "" : "hidden";
    if (!side) continue;
    name.style.translate = `${side.east}px ${side.south + 4.5}px`;
    taken.push(side);
  }
}

/** @param {number} factor 0 shows the whole map. */
export function zoomBy(factor) {
  byHand = true;
  if (factor)
    surface
      .transition()
      .duration(calm.matches ? 0 : 200)
      .call(zooming.scaleBy, factor);
  else go(fitting(WORLD, 1));
}

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

map.addEventListener("keydown", (event) => {
  const from = /** @type {SVGGElement} */ (event.target);
  if (event.key === "Enter" || event.key === " ")
    from.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  else if (event.key === "+" || event.key === "-") zoomBy(event.key === "+" ? 1.5 : 1 / 1.5);
  else if (event.key in ARROWS) {
    const [east, south] = ARROWS[event.key];
    /** @param {SVGGElement} city */
    const detour = (city) => {
      const [x, y] = [place(city).e - place(from).e, place(city).f - place(from).f];
      const ahead = x * east + y * south;
      return ahead > 0 ? ahead + 1.5 * Math.abs(x * south + y * east) : Infinity;
    };
    const [next] = all(".city")
      .filter((city) => detour(city) < Infinity)
      .sort((a, b) => detour(a) - detour(b));
    next?.focus({ preventScroll: true });
    if (next && !inView(next)) surface.call(zooming.translateTo, place(next).e, place(next).f);
  } else return;
  event.preventDefault();
});

document.fonts.addEventListener("loadingdone", () => {
  widths.clear();
  refresh();
});
new ResizeObserver(() => refresh()).observe(map);
