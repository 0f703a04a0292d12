// A scoresheet's taps go through the queue. Only the server works out what they mean.
(() => {
  const sheet = () => $("#live[data-version]");
  const chosen = (form) => [...form.querySelectorAll("[data-says]:is(:checked, [type=hidden])")].map((each) => each.dataset.says);
  const wordsOn = (button) => button.getAttribute("aria-label") ?? button.textContent;
  const echo = (form) => form.querySelectorAll("[data-chosen]").forEach((each) => (each.textContent = chosen(form).join(" · ")));

  // On its way down, so that htmx does not send it too.
  document.addEventListener("submit", queue, true);
  function queue(event) {
    const { target: form, submitter } = event;
    if (!form.matches("[data-taps]") || !Unsent.works || !submitter) return;
    event.preventDefault();
    event.stopPropagation();
    $("#offline").hidden = true;
    const url = form.getAttribute("action"), fields = new FormData(form), last = Unsent.about(url).at(-1);
    fields.set("do", submitter.value);
    fields.set("form_key", Unsent.newKey());
    const says = [...(submitter.matches("[data-alone]") ? [] : chosen(form)), wordsOn(submitter)].join(" · ");
    // A tap that was ever tried may have arrived, so only the server can undo it.
    if (submitter.value === "undo" && last?.isTap && !last.tries && !last.isUndo) Unsent.drop(last);
    else Unsent.add({ url, fields: [...fields], says, isTap: true, isUndo: submitter.value === "undo", page: location.pathname });
    form.reset();
    $(".panel details", form)?.removeAttribute("open");
  }

  on("change", ({ target }) => {
    if (!target.form?.matches("[data-taps]")) return;
    // Another tile starts again, so that no choice is left over from the last.
    if (target.closest("section")) target.form.querySelectorAll(".panel :checked").forEach((each) => (each.checked = false));
    echo(target.form);
  });
  on("keydown", ({ key }) => key === "Escape" && $("form:has(> .panel)")?.reset());

  function tellLast() {
    const told = $("[data-told]");
    if (!told) return;
    const waiting = document.documentElement.matches(".has-unsent") ? Unsent.about(told.closest("form").getAttribute("action")) : [];
    const before = waiting.length > 1 ? `, and ${waiting.length - 1} before it` : "";
    told.dataset.told ||= told.textContent;
    const text = waiting.length ? `Unsent, and not in the figures: ${waiting.at(-1).says}${before}` : told.dataset.told;
    if (text !== told.textContent) $("#spoken").textContent = told.textContent = text;
  }
  on("unsent:changed", tellLast);
  on("unsent:refused", ({ detail }) => trouble(detail));
  on("unsent:arrived", async ({ detail }) => {
    if (!sheet() || Unsent.about(detail.url).length) return;
    try {
      show(await (await fetch(location.pathname, { headers: { "Touchline-Redraw": "1" } })).text());
    } catch {
      // The next poll will bring it.
    }
  });

  on("htmx:beforeSwap", (event) => {
    if (!sheet() || !isPoll(event)) return;
    event.preventDefault();
    if (event.detail.xhr.status === 200) show(event.detail.xhr.responseText);
  });

  // A button that is swapped between the press and the release would lose its tap.
  let pressedAt = 0;
  on("pointerdown", () => (pressedAt = Date.now()));
  for (const name of ["click", "pointercancel"]) on(name, () => (pressedAt = 0));

  // Redraws the sheet, and keeps whatever is half done on it.
  function show(html) {
    if (Date.now() - pressedAt < 1000) return void setTimeout(show, 100, html);
    const old = sheet(), renewed = new DOMParser().parseFromString(html, "text/html").getElementById("live");
    const path = (part) => part.getAttribute("hx-get").split("?")[0];
    if (!old || !renewed || path(renewed) !== path(old) || +renewed.dataset.version <= +old.dataset.version) return;
    const twin = (control) => {
      if (control.type === "number") return renewed.querySelectorAll("[type=number]")[[...old.querySelectorAll("[type=number]")].indexOf(control)];
      return control.name && $(`[name="${control.name}"][value="${CSS.escape(control.value)}"]`, renewed);
    };
    for (const control of old.querySelectorAll("input:checked, [type=number]")) {
      Object.assign(twin(control) ?? {}, control.checked ? { checked: true } : { value: control.value });
    }
    for (const details of old.querySelectorAll("details[id]")) $(`#${details.id}`, renewed)?.toggleAttribute("open", details.open);
    const focused = old.contains(document.activeElement) && twin(document.activeElement);
    const told = $("[data-told]", renewed)?.textContent;
    if (told && told !== $("[data-told]")?.textContent) $("#spoken").textContent = told;
    old.replaceWith(renewed);
    htmx.process(renewed);
    if (focused) focused.focus({ preventScroll: true });
    renewed.querySelectorAll("form").forEach(echo);
    tellLast();
  }
})();
