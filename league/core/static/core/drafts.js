// A half-filled report stays on the device, and one that is saved with no signal joins the queue.
(() => {
  if (!Unsent.works) return;
  const keyOf = (url) => `draft:${Unsent.user()}:${url}`;
  const urlOf = (form) => form.getAttribute("action");
  const typed = (form) => [...form.elements].filter((each) => each.matches("select, textarea, input:not([type=hidden])"));
  const isTicked = (control) => control.type === "radio" || control.type === "checkbox";
  const partOf = (control) => (isTicked(control) ? "checked" : "value");
  const nameOf = (control) => (isTicked(control) ? `${control.name}=${control.value}` : control.name);

  on("input", ({ target: { form } }) => {
    if (!form?.matches("[data-draft]")) return;
    const values = Object.fromEntries(typed(form).map((each) => [nameOf(each), each[partOf(each)]]));
    localStorage.setItem(keyOf(urlOf(form)), JSON.stringify({ of: form.dataset.draft, values }));
  });

  const draftOf = (form) => JSON.parse(localStorage.getItem(keyOf(urlOf(form))));
  const differing = (form, { values }) =>
    typed(form).filter((each) => nameOf(each) in values && values[nameOf(each)] !== each[partOf(each)]);
  const tellOf = (state) => document.querySelectorAll("[data-draft-is]").forEach((each) => (each.hidden = each.dataset.draftIs !== state));

  function putBack(form) {
    const draft = draftOf(form);
    for (const control of differing(form, draft)) control[partOf(control)] = draft.values[nameOf(control)];
    tellOf("restored");
    addUp(form);
  }

  // `data-draft` says what the form was filled in from. A draft of anything older could undo someone's work, so it is only offered.
  function restore() {
    const form = $("form[data-draft]:not([data-sent])"), draft = form && draftOf(form);
    if (!draft) return;
    if (!differing(form, draft).length) localStorage.removeItem(keyOf(urlOf(form)));
    else if (draft.of === form.dataset.draft) putBack(form);
    else tellOf("older");
  }
  on("DOMContentLoaded", restore);
  on("htmx:afterSettle", ({ target }) => target === document.body && restore());

  on("click", ({ target }) => {
    const form = $("form[data-draft]");
    if (target.dataset.dropsDraft) localStorage.removeItem(keyOf(target.dataset.dropsDraft));
    if (target.matches("[data-draft-is] [value=use]")) putBack(form);
    if (!target.matches("[data-draft-is] [value=drop]")) return;
    localStorage.removeItem(keyOf(urlOf(form)));
    form.reset();
    tellOf("");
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
