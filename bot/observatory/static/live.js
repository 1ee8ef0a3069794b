// Pages work without this. It switches the lamp, and redraws the page when the stream has news.
"use strict";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const RETRY_MS = 3000;
let stream, retry, newest, redrawing;

function remembered(use) {
  try { use(localStorage); } catch { /* storage is turned off */ }
}

function switchLamp() {
  const dark = getComputedStyle(root).getPropertyValue("--dark") === "1";
  root.dataset.lamp = dark ? "light" : "dark";
  remembered((storage) => storage.setItem("lamp", root.dataset.lamp));
}

function signal(state) {
  byId("signal").textContent = byId("signal").className = state;
}

// The viewer keeps their focus, open folds and half-chosen filters.
function adopt(page) {
  const focused = document.activeElement;
  const sameLink = (link) => link.href === focused.href;
  const nth = [...document.links].filter(sameLink).indexOf(focused);
  const fold = focused.closest("details")?.id;
  for (const old of document.querySelectorAll("details, select")) {
    const [fresh, property] = [page.getElementById(old.id), old.options ? "value" : "open"];
    if (fresh) fresh[property] = old[property];
  }
  for (const id of ["heading", "tabs", "main"]) byId(id).replaceWith(page.getElementById(id));
  document.title = page.title;
  document.body.dataset.edition = page.body.dataset.edition;
  const again = byId(focused.id) ?? byId(fold)?.firstElementChild;
  (again ?? [...document.links].filter(sameLink)[nth])?.focus({ preventScroll: true });
}

async function redraw() {
  if (redrawing || newest === document.body.dataset.edition) return;
  const wanted = newest;
  redrawing = true;
  try {
    const response = await fetch(location.href);
    if (!response.ok) throw new Error(response.statusText);
    adopt(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    return listenLater();
  } finally {
    redrawing = false;
  }
  if (newest !== wanted) redraw();
}

function hangUp() {
  stream?.close();
  clearTimeout(retry);
}

function listenLater() {
  hangUp();
  signal("reconnecting");
  retry = setTimeout(listen, RETRY_MS * (1 + Math.random()));
}

// A hidden tab gives up its seat: a browser allows only six connections to one address.
function listen() {
  hangUp();
  if (document.hidden) return;
  stream = new EventSource(document.body.dataset.events);
  stream.onerror = async () => {
    listenLater();
    // A stream does not say why it was refused. The link may have been renewed while it was hidden.
    const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (page?.status === 404) location.reload();
  };
  stream.onmessage = (event) => {
    signal("live");
    newest = event.data;
    redraw();
  };
  stream.addEventListener("shut", () => location.reload());
}

remembered((storage) => { root.dataset.lamp = storage.getItem("lamp") ?? ""; });
addEventListener("DOMContentLoaded", () => {
  byId("lamp").onclick = switchLamp;
  if (!document.body.dataset.events) return;
  addEventListener("pageshow", listen);
  addEventListener("pagehide", hangUp);
  document.addEventListener("visibilitychange", listen);
});
