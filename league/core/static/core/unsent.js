// What was sent with no signal waits on the device, and goes once and in order when there is one.
// Each item has its own key, so two tabs cannot write over each other, and the server drops a repeat.
const Unsent = (() => {
  const PATIENCE = 10000, RETRY = 3000, SHOWN_AFTER = 800, SIGN_IN = "sign in to send";
  const user = () => $("#unsent")?.dataset.user;
  const prefix = () => `unsent:${user()}:`;
  const save = (item) => localStorage.setItem(item.key, JSON.stringify(item));
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  let isSending = false, trouble = "", drawn = "";

  const works = (() => {
    try {
      localStorage.setItem("works", "");
      localStorage.removeItem("works");
      return true;
    } catch {
      return false;
    }
  })();

  function all() {
    if (!works || !user()) return [];
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
    return keys.sort().map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  }

  // Plain HTTP has no randomUUID.
  const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

  // Items about one match or battle wait for each other.
  const subjectOf = (url) => url.match(/^.*\/(matches|battles)\/\d+\//)?.[0] ?? url;
  const about = (url) => all().filter((item) => subjectOf(item.url) === subjectOf(url));

  function add(item, at = Math.max(Date.now(), (all().at(-1)?.at ?? 0) + 1)) {
    save({ ...item, at, key: `${prefix()}${at}:${newKey()}` });
    if (trouble) draw();
    setTimeout(draw, SHOWN_AFTER);
    send();
  }

  function drop(item) {
    localStorage.removeItem(item.key);
    draw();
  }

  const next = () => all().find((item) => !about(item.url)[0].refused);

  async function send() {
    if (isSending) return;
    isSending = true;
    try {
      for (let item; (item = next()); ) {
        trouble = await deliver(item);
        if (trouble) break;
      }
    } finally {
      isSending = false;
      draw();
    }
  }

  // Gives what stands in the way of sending anything, if something does.
  async function deliver(item) {
    save({ ...item, tries: (item.tries ?? 0) + 1 });
    const body = new URLSearchParams(item.fields);
    // The page's own token dies with a new sign-in.
    body.set("csrfmiddlewaretoken", document.cookie.match(/\bcsrftoken=([^;]+)/)?.[1] ?? "");
    let response, text;
    try {
      const stop = new AbortController();
      setTimeout(() => stop.abort(), PATIENCE);
      response = await fetch(item.url, { method: "POST", body, headers: { "Touchline-Queue": "1" }, signal: stop.signal });
      text = await response.text();
    } catch {
      return "no signal";
    }
    const landed = new URL(response.url).pathname;
    if (landed.startsWith("/sign-in/")) return SIGN_IN;
    if (response.status > 500) return response.headers.has("Touchline-Busy") ? "server busy" : "no answer";
    if (!localStorage.getItem(item.key)) return "";
    if (response.status === 204 || (response.ok && landed !== item.url && !item.isTap)) {
      localStorage.removeItem(item.key);
      tell("unsent:arrived", item);
    } else {
      const refused = reason(response, text);
      // One tap, refused while its thumb is still there, needs no queue.
      if (item.isTap && !item.tries && response.status === 422 && about(item.url).length === 1 && Date.now() - item.at < PATIENCE) {
        localStorage.removeItem(item.key);
        tell("unsent:refused", refused);
      } else {
        save({ ...item, tries: 0, refused, isElsewhere: item.isTap && response.status === 409 });
        tell("unsent:held", item);
      }
    }
    return "";
  }

  function reason(response, text) {
    if ([409, 422].includes(response.status) && response.headers.get("Content-Type").startsWith("text/plain")) return text;
    const page = new DOMParser().parseFromString(text, "text/html");
    $("[data-on-the-page]", page)?.remove();
    return ($("main .notice.error:not([hidden])", page) ?? $("h1", page))?.textContent.trim() || "Touchline could not take it.";
  }

  // What waits for somebody who is not signed in here is counted, but never shown or sent.
  const stranded = () => (works ? Object.keys(localStorage).filter((key) => key.startsWith("unsent:") && !key.startsWith(prefix())) : []);
  function drawStranded() {
    const notice = $("#stranded"), count = stranded().length;
    if (!notice) return;
    notice.hidden = !count;
    $("b", notice).textContent = `${count} unsent`;
    if (count && notice.nextElementSibling !== $("main")) $("main").before(notice);
  }
  on("click", ({ target }) => {
    if (!target.matches("#stranded button") || !confirm(`Throw away ${stranded().length} unsent?`)) return;
    stranded().forEach((key) => localStorage.removeItem(key));
    draw();
  });

  function draw() {
    drawStranded();
    const bar = $("#unsent");
    if (!bar) return;
    const items = all(), held = items.find((item) => item.refused);
    const isShown = items.length > 0 && Boolean(trouble || held || Date.now() - items[0].at >= SHOWN_AFTER - 50);
    bar.hidden = !isShown;
    document.documentElement.classList.toggle("has-unsent", isShown);
    tell("unsent:changed", isShown);
    const state = JSON.stringify([items.map((item) => [item.key, item.refused]), trouble]);
    if (state === drawn && $("summary", bar).textContent) return;
    drawn = state;
    const isSignedOut = trouble === SIGN_IN, waiting = isSignedOut ? trouble : `${trouble || "sending"} · What to do`;
    $("summary", bar).textContent = `${items.length} unsent: ${held ? "one was refused" : waiting}`;
    $("[data-sign-in]", bar).hidden = !isSignedOut;
    $("ol", bar).replaceChildren(...items.map((item) => Object.assign(document.createElement("li"), { textContent: item.says })));
    $("[data-held]", bar).hidden = !held;
    if (!held) return void ($("details", bar).open &&= items.length > 0);
    // A report's own page has what was typed, which the bar would cover.
    $("details", bar).open = held.isTap ? !$("form[data-draft]") : held.page !== location.pathname;
    $("[data-held] p", bar).textContent = `“${held.says}” was refused. ${held.refused}`;
    $("[data-elsewhere]", bar).hidden = !held.isElsewhere;
    $("[data-held] a", bar).href = held.page;
  }

  on("click", ({ target }) => {
    const choice = target.closest("[data-unsent]")?.dataset.unsent, held = all().find((item) => item.refused);
    if (!choice || !held) return;
    if (choice === "retry") save({ ...held, refused: "" });
    else if (choice === "take-over") {
      save({ ...held, refused: "" });
      const fields = [["do", "take-over"], ["form_key", newKey()]];
      add({ url: held.url, page: held.page, fields, says: "Take over", isTap: true }, held.at - 1);
    } else if (choice === "drop") drop(held);
    else if (confirm(`Throw away ${about(held.url).length} unsent?`)) about(held.url).forEach(drop);
    send();
  });

  setInterval(() => next() && send(), RETRY);
  addEventListener("online", send);
  addEventListener("storage", draw);
  // A first try can take ten seconds to fail.
  for (const each of [draw, send]) on("DOMContentLoaded", each);
  on("htmx:afterSettle", ({ target }) => target === document.body && draw());
  return { works, user, newKey, subjectOf, about, add, drop };
})();

if (isSecureContext) navigator.serviceWorker?.register("/sw.js").catch(() => {});
