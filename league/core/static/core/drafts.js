// A half-filled report stays on the device, and one that is saved with no signal joins the queue.
(() => {
  if (!Unsent.works) return;
  const keyOf = (url) => `draft:${Unsent.user()}:${url}`;
  const urlOf = (form) => form.getAttribute("action");
  const typed = (form) => [...form.elements].filter((each) => each.matches("select, textarea, input:not([type=hidden])"));
  const isTicked = (control) => control.type === "radio" || control.type === "checkbox";
  const nameOf = (control) => (isTicked(control) ? `${control.name}=${control.value}` : control.name);

  on("input", ({ target: { form } }) => {
    if (!form?.matches("[data-draft]")) return;
    const values = Object.fromEntries(typed(form).map((each) => [nameOf(each), isTicked(each) ? each.checked : each.value]));
    localStorage.setItem(keyOf(urlOf(form)), JSON.stringify({ of: form.dataset.draft, values }));
  });

  // `data-draft` says what the form was filled in from. A draft of anything else would undo someone's work.
  function restore() {
    const form = $("form[data-draft]:not([data-sent])");
    const draft = form && JSON.parse(localStorage.getItem(keyOf(urlOf(form))));
    if (!draft || draft.of !== form.dataset.draft) return;
    for (const control of typed(form)) {
      if (nameOf(control) in draft.values) control[isTicked(control) ? "checked" : "value"] = draft.values[nameOf(control)];
    }
    $("#draft").hidden = false;
    addUp(form);
  }
  on("DOMContentLoaded", restore);
  on("htmx:afterSettle", ({ target }) => target === document.body && restore());

  on("click", ({ target }) => {
    if (!target.closest("#draft button")) return;
    const form = $("form[data-draft]");
    localStorage.removeItem(keyOf(urlOf(form)));
    form.reset();
    $("#draft").hidden = true;
    addUp(form);
  });

  on("htmx:beforeRequest", ({ detail: { elt: form, requestConfig } }) => {
    if (!form.matches("[data-draft]")) return;
    // What is sent now replaces what was waiting.
    Unsent.about(urlOf(form)).filter((item) => !item.isTap).forEach(Unsent.drop);
    form.sending = [...requestConfig.formData];
  });
  on("htmx:beforeOnLoad", ({ detail: { elt: form, xhr } }) => {
    if (!form.matches("[data-draft]") || xhr.status !== 200) return;
    const landed = new URL(xhr.responseURL).pathname;
    if (landed !== urlOf(form) && !landed.startsWith("/sign-in/")) localStorage.removeItem(keyOf(urlOf(form)));
  });

  for (const name of ["htmx:sendError", "htmx:timeout"]) {
    on(name, ({ detail: { elt: form, requestConfig } }) => {
      if (!form.matches("[data-draft]") || !requestConfig.triggeringEvent.submitter?.matches("[data-waits]")) return;
      $("#offline").hidden = true;
      Unsent.add({ url: urlOf(form), fields: form.sending, says: document.title.split(" · ")[0], page: urlOf(form) });
    });
  }
  on("unsent:arrived", ({ detail: item }) => {
    if (item.isTap) return;
    localStorage.removeItem(keyOf(item.url));
    if (location.pathname === item.url) location.assign(item.url.replace(/report\/$/, ""));
  });
})();
