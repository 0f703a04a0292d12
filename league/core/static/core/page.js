// Comforts only. Every page works without this, and no rule of any game is here.
const $ = (selector, within = document) => within.querySelector(selector);
const on = (name, listener) => document.addEventListener(name, listener);
const isPoll = (event) => event.detail.requestConfig.elt.id === "live";

// The second half of a double tap would count again, or land unseen on whatever the first brought up, even
// on the next page. A tap anywhere else, or a moment later, is let through at once.
const DOUBLE_TAP = { pixels: 30, milliseconds: 400 };
let lastTap, lastControl;
addEventListener("click", dropSecondTap, true);
function dropSecondTap(event) {
  const control = event.target.closest("label")?.control ?? event.target.closest("a, button, summary, input");
  if (!event.detail || !control) return;
  const tap = { x: event.clientX, y: event.clientY, at: performance.timeOrigin + event.timeStamp };
  const last = lastTap ?? (Unsent.works && JSON.parse(sessionStorage.getItem("tap")));
  const isSecond = last && Math.abs(tap.at - last.at) < DOUBLE_TAP.milliseconds && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP.pixels;
  // A box can be ticked and unticked as fast as anyone likes, and a label passes its tap on to its box.
  if (isSecond && !(control === lastControl && control.matches("input, summary"))) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  [lastTap, lastControl] = [tap, control];
  if (Unsent.works) sessionStorage.setItem("tap", JSON.stringify(tap));
}

// A page that keeps itself up to date must not change under someone's thumb.
let lastTouch = 0;
on("pointerdown", () => (lastTouch = Date.now()));
const isBusy = () => document.hidden || Date.now() - lastTouch < 1000 || $(".htmx-request:not(#live)");
on("click", ({ target }) => {
  const details = target.closest("summary")?.parentElement;
  details?.toggleAttribute("data-opened", !details.open);
});
const isInUse = () => $("#live [data-opened], #live [data-changed], #live :is(input, select):focus:not([readonly])");

on("htmx:beforeRequest", (event) => {
  if (!isPoll(event)) $("#offline").hidden = true;
  else if (isBusy()) event.preventDefault();
});

const fresh = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html");
let focused = "";
on("htmx:beforeSwap", (event) => {
  const { xhr } = event.detail;
  if (!isPoll(event)) {
    // A form that the server could not take stays on the page, with what was typed.
    if (xhr.status >= 500 && event.detail.requestConfig.verb === "post") {
      event.preventDefault();
      trouble(xhr.getResponseHeader("Touchline-Busy") ?? "Something went wrong on the server, and that may not have been saved. Try again.");
    }
  } else if (xhr.status === 204 || xhr.status >= 500 || isBusy()) {
    event.preventDefault();
  } else if (!xhr.responseText.includes('id="live"')) {
    event.preventDefault();
    location.reload();
  } else if ($("#live[data-version]")) {
    // A scoresheet redraws itself.
  } else if (isInUse() && fresh(xhr).getElementById("live").dataset.about === $("#live").dataset.about) {
    // While the page is about the same thing, what is being typed stays, and only the parts that hold no form are renewed.
    event.preventDefault();
    const page = fresh(xhr);
    for (const part of document.querySelectorAll("[data-fresh]")) {
      const renewed = page.getElementById(part.id);
      if (renewed && renewed.textContent !== part.textContent) {
        part.replaceWith(renewed);
        htmx.process(renewed);
      }
    }
  } else {
    // A refusal must not be read as being about the next lot.
    const refusal = $("main > .notice.error[role=status]");
    if (refusal && fresh(xhr).getElementById("live").dataset.about !== $("#live").dataset.about) refusal.remove();
    focused = document.activeElement.closest("#live a")?.getAttribute("href") ?? "";
  }
});

// A browser waits for a stylesheet in a page that it loads, but not in one that htmx swaps in.
on("htmx:afterSwap", () => {
  for (const link of document.querySelectorAll("main link:not([class])")) {
    link.className = link.sheet ? "" : "coming";
    link.onload = link.onerror = () => (link.className = "");
  }
});

on("htmx:afterSettle", (event) => {
  if (event.target === document.body) return arrive();
  fitScreen();
  if (focused) $(`#live a[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
});

function unanswered(event) {
  if (!isPoll(event)) trouble("Touchline did not answer. Check the Wi-Fi and try again: what you typed is still here.");
  else if ($("#offline").hidden && !$("[data-recording]")) trouble(STALE);
}
on("htmx:sendError", unanswered);
on("htmx:timeout", unanswered);
const STALE = "Touchline is not answering, so this page may be out of date. It will keep trying.";
on("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status >= 500 && isPoll({ detail })) unanswered({ detail });
  else if (detail.xhr.status && $("#offline")?.textContent === STALE) $("#offline").hidden = true;
});

function trouble(text) {
  $("#offline").hidden = false;
  $("#offline").textContent = text;
}

// A swapped page gives a screen reader no cue of its own.
function arrive() {
  const start = $("main [autofocus]") ?? $("main .notice.error:not([hidden])") ?? $("main [aria-invalid=true]") ?? $("main .notice.success") ?? $("h1");
  if (!start.matches("input, select, textarea")) start.tabIndex = -1;
  start.focus({ preventScroll: start.matches("h1") });
  // htmx is about to scroll to the top, which would hide a refusal far down a long form.
  if (start.matches("[aria-invalid=true], .notice.error")) setTimeout(() => start.scrollIntoView({ block: "center" }));
  prepare();
}

// Nobody scrolls a projector, so its type shrinks until everything is on it.
function fitScreen() {
  const root = document.documentElement;
  root.style.fontSize = "";
  if (!$("main.screen") || innerWidth <= 960) return;
  for (let size = parseFloat(getComputedStyle(root).fontSize); size > 7 && root.scrollHeight > innerHeight; ) {
    root.style.fontSize = `${(size -= 0.5)}px`;
  }
}
addEventListener("resize", fitScreen);

function prepare() {
  fitScreen();
  document.querySelectorAll("form").forEach(addUp);
  document.querySelectorAll("[data-module]").forEach(({ dataset }) => import(dataset.module).then((it) => it.start(), () => {}));
  const zone = $("[data-time-zone]");
  if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

on("input", (event) => {
  const { form, name } = event.target;
  if (!form) return;
  form.dataset.changed = "";
  // Faces and a typed total are two ways to say one thing, so the later wins.
  if (name === "total") form.querySelectorAll("[name^=die]").forEach((face) => (face.checked = false));
  else if (/^die\d/.test(name)) form.elements.total.value = "";
  addUp(form);
});
on("DOMContentLoaded", prepare);

function addUp(form) {
  const cash = $("[data-cash]", form);
  if (cash) {
    const faces = [...form.querySelectorAll("[name^=die]:checked")].reduce((sum, face) => sum + +face.value, 0);
    const rolled = faces || +form.elements.total.value;
    $("small", cash).textContent = rolled ? `${cash.dataset.cash} + ${rolled} =` : "";
    $("b", cash).textContent = `${+cash.dataset.cash + rolled}mc`;
  }
  const score = $("[data-score]", form);
  if (score) {
    const total = { h: 0, a: 0 };
    for (const scorer of form.querySelectorAll("[name^=scorer]:checked")) {
      if (scorer.value) total[scorer.value[0]] += +form.elements[scorer.name.replace("scorer", "points")].value;
    }
    score.textContent = `${total.h}–${total.a}`;
  }
}

on("click", ({ target }) => target.closest("[data-print]") && print());

// On a card, Enter goes to the next box, or from an empty row to the next part. Among a round's scores, it goes to
// the next score, and from the last to the button. Ctrl-Enter saves.
on("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || !target.matches(":is(form.score-card, form[data-card], [data-scores]) :is(input, select)")) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) return target.form.requestSubmit($("[data-save]", target.form));
  const kinds = target.closest("[data-scores]") ? "input[type=number], button" : "input, select, [data-save]";
  const stops = [...target.form.querySelectorAll(`${kinds}, :focus`)].filter((stop) => stop.offsetParent);
  const isDone = !target.value && target.matches("[data-listed] .card-rows > * > :first-child > input");
  const part = isDone ? target.closest("fieldset") : target;
  stops.slice(stops.indexOf(target)).find((stop) => !part.contains(stop)).focus();
});

// Plain HTTP has no clipboard API, so a link is selected and copied the old way.
on("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  $("input", button.parentElement).select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
});
