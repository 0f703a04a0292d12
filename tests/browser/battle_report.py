"""The report afterwards, as a commander fills it in."""


def count(phone, row, number):
    """Taps its tile, or else taps the box and types."""
    tile = row.get_by_role("radio", name=str(number), exact=True)
    if tile.count():
        phone.tick(tile)
    else:
        phone.press(row.get_by_role("spinbutton"))
        phone.page.keyboard.type(str(number))


def row(within, name):
    return within.get_by_role("group", name=name, exact=True)


def unit(section, role, name):
    return section.locator("label").filter(has=section.page.get_by_text(name, exact=True)).get_by_role(role)


def asked(phone, question, name):
    """That part of the question, which is opened if need be."""
    if not phone.region(name).is_visible():
        phone.unfold(question)
    return phone.region(name)


def fell(phone, army, *names, **grunts):
    """`grunts` are counts, such as Infantry=3 or Extra_Archer=1."""
    section = asked(phone, "Who fell?", f"{army} lost")
    for name in names:
        phone.tick(unit(section, "checkbox", name))
    for kind, number in grunts.items():
        count(phone, row(section, f"{kind.replace('_', ' ')} Grunts"), number)


def killed(phone, army, name, **victims):
    """`victims` are counts, such as Grunts=2."""
    section = asked(phone, "Who killed?", f"Killers for {army}")
    phone.tick(unit(section, "radio", name))
    for rank, number in victims.items():
        tiles = section.get_by_role("checkbox", name=rank.removesuffix("s"))
        if (tile := tiles.and_(section.locator(f"[value='{number}']"))).count():
            phone.tick(tile)
        elif number:
            typed(phone, section, rank, number)
        else:
            for each in tiles.all():
                phone.untick(each)


def typed(phone, section, label, number):
    """In a box of the unit that was last tapped."""
    box = section.get_by_role("spinbutton", name=label, exact=True)
    if not box.count():
        phone.press(section.locator("summary:visible"))
    phone.press(box)
    phone.page.keyboard.type(str(number))


def ended(phone, ending, *, turns):
    phone.choose(ending)
    count(phone, row(phone.page, "Turns played"), turns)


def money(phone, army, figures):
    section = phone.region(f"Money of {army}")
    if not section.is_visible():
        phone.unfold(f"Money and cities: {army}")
    for label, figure in figures.items():
        section.get_by_label(label).fill(str(figure))


def report(phone, ending, *, turns=5):
    """From the page of a battle that is set up. `ending` is such as “Comets took the castle” or “A draw”."""
    phone.tap("Report it afterwards")
    ended(phone, ending, turns=turns)
    phone.tap("Save the report")
