// Sends taps, and shows what the server draws. It knows no rule.
import { refresh, zoomBy } from "./map.js";
import { Idiomorph, Sortable } from "./vendor/libraries.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} path */
const address = (path) => `${location.pathname}/${path}${location.search}`;
/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Deadlines go by the bot's clock. */
const skew = Number(byId("table").dataset.now) * 1000 - Date.now();
/** @type {EventSource | undefined} */
let stream;
let updates = 0;
let answered = "";
let tapping = false;
let fading = 0;

/** A slider stays under the finger, which may have moved on. */
const beforeAttributeUpdated = (/** @type {string} */ name, /** @type {Element} */ element) =>
  !(name === "value" && element.matches("#slider:focus"));

/** @param {Document} screen @param {string} parts */
function show(screen, parts = "[data-part]") {
  for (const part of screen.querySelectorAll(parts))
    Idiomorph.morph(byId(part.id), part, { callbacks: { beforeAttributeUpdated } });
  enliven();
}

/** The game as it now stands. A page that they have opened beside it stays, unless their seat has changed. */
function update(/** @type {Document} */ screen) {
  answered = "";
  const [shown, fresh] = [byId("sheet"), /** @type {HTMLElement} */ (screen.getElementById("sheet"))];
  const same = (/** @type {string} */ name) => shown.dataset[name] === fresh.dataset[name];
  const stands = same("decision") && same("asked");
  // An answer that is being put together outlives news that does not change its question.
  const stays = same("seats") && shown.matches(stands ? ".aside, :has(.ordering, :checked)" : ".aside");
  byId("moved-on").hidden = !stays || stands;
  if (!stays) show(screen);
  else if (!shown.matches(".pinned")) show(screen, "[data-part]:not(#sheet)");
  showGuide();
}

/** Its last line says what to do next. */
function showGuide() {
  document.querySelector(".home:has(.at-hand) .box")?.scrollIntoView({ block: "end" });
}

function enliven() {
  const language = document.documentElement.lang;
  for (const time of document.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    const minutes = (moment.getTime() - Date.now() - skew) / 60000;
    const [size, unit] =
      Math.abs(minutes) < 90 ? [1, "minute"] : Math.abs(minutes) < 2160 ? [60, "hour"] : [1440, "day"];
    time.textContent =
      time.dataset.style === "R"
        ? new Intl.RelativeTimeFormat(language).format(
            Math.round(minutes / size),
            /** @type {"day"} */ (unit),
          )
        : moment.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  }
  const list = /** @type {HTMLElement | null} */ (document.querySelector(".ordering"));
  if (list && !Sortable.get(list)) Sortable.create(list, { animation: 120, forceFallback: true });
  refresh(byId("pieces").dataset.scene);
}

/** @param {(Node | string)[]} words */
function say(...words) {
  byId("note").replaceChildren(...words);
  clearTimeout(fading);
  fading = setTimeout(() => byId("note").replaceChildren(), 3000 + 50 * byId("note").textContent.length);
}

/** @param {string} control @param {HTMLFormElement} [form] */
async function tap(control, form) {
  if (tapping) return;
  const body = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  body.set("control", control);
  const before = updates;
  tapping = true;
  byId("table").ariaBusy = "true";
  const menu = /** @type {HTMLElement | null} */ (document.querySelector(":popover-open"));
  menu?.hidePopover();
  try {
    const send = () => fetch(address("tap"), { method: "POST", body, signal: AbortSignal.timeout(120000) });
    let response = await send();
    if (response.headers.has("Working")) {
      show(parse(await response.text()));
      body.set("waits", "");
      response = await send();
    }
    const [elsewhere, html] = [response.headers.get("Location"), await response.text()];
    if (elsewhere) return location.assign(elsewhere);
    const screen = parse(html);
    if (!response.ok)
      return say(screen.querySelector("main p")?.textContent ?? byId("note").dataset.failed ?? "");
    say(...(screen.getElementById("said")?.children ?? []));
    if (answer(screen, response.headers.has("Refused"), updates !== before)) answered = html;
  } catch {
    say(byId("note").dataset.failed ?? "");
  } finally {
    tapping = false;
    byId("table").ariaBusy = "false";
  }
}

/**
 * Says whether it has shown all of this screen.
 * @param {Document} screen @param {boolean} refused @param {boolean} overtaken by an update, which may be newer
 */
function answer(screen, refused, overtaken) {
  const [aside, wasAside] = [screen.querySelector(".aside"), byId("sheet").matches(".aside")];
  if (refused && !overtaken) update(screen);
  if (refused || (!aside && !wasAside && overtaken)) return false;
  byId("moved-on").hidden = true;
  show(screen);
  if (overtaken) listen();
  byId("sheet").querySelector(".scroll")?.scrollTo(0, 0);
  showGuide();
  const field = /** @type {HTMLElement | null} */ (document.querySelector("[autofocus]"));
  if (field || document.activeElement === document.body || (aside && !wasAside))
    (field ?? byId("sheet")).focus({ preventScroll: true });
  return true;
}

/** A new stream begins with the game as it stands, so opening one is all that catching up takes. */
function listen() {
  stream?.close();
  if (document.hidden) return;
  const opened = new EventSource(address("live"));
  stream = opened;
  opened.addEventListener("screen", (event) => {
    byId("offline").hidden = true;
    if (answered.startsWith(event.data)) return; // Their own move, which its answer has shown.
    updates++;
    update(parse(event.data));
  });
  opened.addEventListener("closed", () => location.reload());
  opened.onerror = () => {
    opened.close();
    byId("offline").hidden = false;
    setTimeout(
      async () => {
        const status = await fetch(location.href, { method: "HEAD" }).then(
          (response) => response.status,
          () => 0,
        );
        if ([401, 403, 404].includes(status)) location.reload();
        else if (stream === opened) listen();
      },
      1000 + 2000 * Math.random(),
    );
  };
}

/** @param {Element} card @param {string} key */
function shift(card, key) {
  if (key === "ArrowUp" && card.previousElementSibling) card.after(card.previousElementSibling);
  if (key === "ArrowDown" && card.nextElementSibling) card.before(card.nextElementSibling);
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target).closest(
    "[data-press], [data-zoom], [data-move], #odds, #note",
  );
  const { press, zoom, move } = /** @type {HTMLElement | null} */ (target)?.dataset ?? {};
  if (press) tap(press);
  else if (zoom) zoomBy(Number(zoom));
  else if (move) shift(/** @type {Element} */ (target?.parentElement), move);
  else if (target?.id === "note") say();
  else if (target) {
    history.replaceState(null, "", location.search ? location.pathname : "?odds");
    listen();
  }
});

document.addEventListener("keydown", (event) => {
  const card = /** @type {Element} */ (event.target).closest(".ordering li");
  if (card && ["ArrowUp", "ArrowDown"].includes(event.key)) {
    event.preventDefault();
    shift(card, event.key);
  } else if (event.key === "Escape" && !document.querySelector(":popover-open"))
    document.getElementById("back")?.click();
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.send) return;
  event.preventDefault();
  tap(form.dataset.send, form);
});

document.addEventListener("input", async (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const { form } = input;
  if (form?.dataset.most) {
    const chosen = form.querySelectorAll(":checked").length;
    const allowed = chosen >= Number(form.dataset.fewest) && chosen <= Number(form.dataset.most);
    form.querySelector("button")?.toggleAttribute("disabled", !allowed);
  }
  // The slider may move on while a turn is on its way.
  for (let shown = ""; input.dataset.stops && !tapping && shown !== input.value; ) {
    shown = input.value;
    await tap(input.dataset.stops.split(" ")[Number(shown)]);
  }
});

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
setInterval(enliven, 30000);
enliven();
listen();
