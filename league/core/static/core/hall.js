// Nobody scrolls a projector, so the big screen cuts its lists into pages that fit, and turns them.
(() => {
  const TURN = 10_000;
  // In thousandths of the screen's height. Only a single row that cannot fit is ever made smaller than LEGIBLE.
  const LARGEST = 46, LEGIBLE = 26, SMALLEST = 8;
  const MOST_ROWS = 128;
  const all = (selector, within) => [...within.querySelectorAll(selector)];
  const isProjector = matchMedia("(width > 60rem)");
  // For each panel, its lists; and for each of those, its pages of rows.
  let panels = [], shown = null, held = null, skipped = 0;

  // By the time of day, so that a page which renews itself, or is loaded again, carries on where it was.
  const turn = () => (held ?? Math.floor(Date.now() / TURN)) + skipped;

  function show(list, rows) {
    const wanted = new Set(rows);
    for (const row of list.rows) row.toggleAttribute("hidden", !wanted.has(row));
    for (const group of list.groups) group.toggleAttribute("hidden", !rows.some((row) => group.contains(row)));
  }

  const spills = (box) => box.scrollWidth > box.clientWidth;

  function fits(list, rows) {
    show(list, rows);
    return list.room.scrollHeight <= list.room.clientHeight && !spills(list.room);
  }

  // The greatest whole number up to `most` that is `least` or passes the test.
  function greatest(least, most, passes) {
    while (least < most) {
      const middle = Math.ceil((least + most) / 2);
      if (passes(middle)) least = middle;
      else most = middle - 1;
    }
    return least;
  }

  function cut(list, most) {
    const pages = [];
    for (let rest = list.rows; rest.length; rest = rest.slice(pages.at(-1).length)) {
      const holds = (count) => fits(list, rest.slice(0, count)), limit = Math.min(most, rest.length);
      // Most pages hold as many rows as the one before, which saves a slow computer the search.
      const usual = Math.min(pages.at(-1)?.length ?? limit, limit);
      const count = !holds(usual) ? greatest(1, usual - 1, holds) : usual === limit || !holds(usual + 1) ? usual : greatest(usual + 1, limit, holds);
      pages.push(rest.slice(0, count));
    }
    return pages;
  }

  function measure(section) {
    const list = { section, room: $("[data-room]", section), rows: all("[data-row]", section), groups: all("[data-group]", section) };
    const resize = (tenths) => section.style.setProperty("--size", tenths / 10);
    const allFit = (pages) => (tenths) => (resize(tenths), pages.every((rows) => fits(list, rows)));
    resize(LEGIBLE);
    const full = cut(list, MOST_ROWS);
    // Pages of the same length look better than full ones and a last of two rows.
    const even = full.length > 1 ? cut(list, Math.ceil(list.rows.length / full.length)) : full;
    const pages = even.length === full.length ? even : full;
    const isLegible = allFit(pages)(LEGIBLE);
    // The type stops growing before it would break a name in the middle of a word.
    const inWholeWords = (tenths) => (resize(tenths), pages.every((rows) => fits(list, rows) && !all(".pairing > *", section).some(spills)));
    if (isLegible) section.style.overflowWrap = "normal";
    resize(isLegible ? greatest(LEGIBLE, LARGEST, inWholeWords) : greatest(SMALLEST, LARGEST, allFit(pages)));
    section.style.overflowWrap = "";
    return { ...list, pages: pages.length ? pages : [[]] };
  }

  function layOut() {
    const hall = $("main.hall");
    [panels, shown] = [[], null];
    if (!hall) return;
    for (const each of all(isProjector.matches ? "[data-pages]" : "[data-pages], [data-group], [data-row]", hall)) each.hidden = false;
    for (const each of all("[data-page]", hall)) each.textContent = "";
    if (isProjector.matches) panels = all("[data-panel]", hall).map((panel) => all("[data-pages]", panel).map(measure));
    $("[data-hold]", hall).setAttribute("aria-pressed", held !== null);
    draw();
  }

  // A panel's lists take turns, so that nobody waits through all the tables to find their own name.
  function draw() {
    if (shown === turn()) return;
    shown = turn();
    for (const lists of panels) {
      const list = lists[shown % lists.length], page = Math.floor(shown / lists.length) % list.pages.length;
      for (const each of lists) each.section.hidden = each !== list;
      show(list, list.pages[page]);
      const label = $("[data-page]", list.section);
      if (label && list.pages.length > 1) label.textContent = `Page ${page + 1} of ${list.pages.length}`;
    }
  }

  on("click", ({ target }) => {
    if (!target.matches("[data-hold]")) return;
    [held, skipped] = held === null ? [turn(), 0] : [null, turn() - Math.floor(Date.now() / TURN)];
    target.setAttribute("aria-pressed", held !== null);
  });
  on("keydown", ({ key, altKey, metaKey }) => {
    if (!panels.length || altKey || metaKey) return;
    skipped += { ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0;
    draw();
  });

  document.documentElement.classList.add("can-page");
  // The header can change its height by itself, as when the clock says that time is up.
  const watcher = new ResizeObserver(() => isProjector.matches && layOut());
  function arrived() {
    watcher.disconnect();
    if ($("main.hall")) watcher.observe($("main.hall header"));
    if (!$("main.hall") || !isProjector.matches) layOut();
  }
  on("htmx:afterSwap", arrived);
  addEventListener("resize", layOut);
  setInterval(draw, 250);
  arrived();
})();
