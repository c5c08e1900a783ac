"""Finds the text that HTML and XML hide from their readers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cssselect2
import tinycss2
from lxml.html import document_fromstring

from connectary.corpus.content import HIDDEN_LEFT_OUT

_HIDING = {
    "display": ("none",),
    "visibility": ("hidden", "collapse"),
    "content-visibility": ("hidden",),
    "mso-hide": ("all", "screen"),  # Word's hidden text, in a page that Word saved
}
_MAY_HIDE = re.compile(r"(?:display\s*:\s*none|visibility\s*:\s*[hc]|mso-hide)", re.IGNORECASE)
_ANY_SCREEN = ("all", "screen", "only screen")
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]*)\s[^<>]*>")

Declarations = Sequence[tuple[bool, str, str]]  # whether !important, a property, its value


def is_marked_hidden(attributes: Mapping[str, str], from_sheets: Declarations = ()) -> bool:
    """Whether an element's attributes hide it. `from_sheets` is what style sheets add."""
    style = attributes.get("style") or attributes.get("rend") or ""
    if attributes.get("hidden", "false").lower() not in ("false", "no", "0") or style == "hidden":
        return True
    if not from_sheets and not _MAY_HIDE.search(style):
        return False
    cascade = sorted([*from_sheets, *_declarations(style)], key=lambda one: one[0])
    final = {name: value for _, name, value in cascade}
    return any(value in _HIDING[name] for name, value in final.items())


def remove_hidden(page: Any, notes: set[str]) -> None:
    """Empties the elements of a parsed page that a browser would not show."""
    styled = dict(_styled_elements(page))
    # A page that hides its whole body shows it again with a script.
    for element in page.xpath("//*[not(self::html or self::body or ancestor-or-self::head)]"):
        closed = element.tag == "dialog" and "open" not in element.attrib
        unseen = closed or element.tag == "template" or "hidden" in element.attrib
        if unseen or is_marked_hidden(element.attrib, styled.get(element, ())):
            if element.text_content().strip():
                notes.add(HIDDEN_LEFT_OUT)
            element.clear(keep_tail=True)
            element.tag = "span"


def without_hidden_html(markdown: str, notes: set[str]) -> str:
    """Markdown without the hidden HTML elements in it, which may span several paragraphs."""
    kept, done = [], 0
    for tag in _OPENING_TAG.finditer(markdown):
        if tag.start() < done or not ("hidden" in tag[0].lower() or _MAY_HIDE.search(tag[0])):
            continue
        as_span = document_fromstring(f"<span{markdown[tag.end(1) : tag.end()]}").find(".//span")
        if as_span is not None and is_marked_hidden(as_span.attrib):
            depth, same_name = 0, re.compile(rf"<(/?){tag[1]}\b[^<>]*>", re.IGNORECASE)
            for same in same_name.finditer(markdown, tag.start()):
                depth += -1 if same[1] else 1
                if not depth:
                    kept.append(markdown[done : tag.start()])
                    done = same.end()
                    notes.add(HIDDEN_LEFT_OUT)
                    break
    return "".join(kept) + markdown[done:]


def _styled_elements(page: Any) -> Iterator[tuple[Any, Declarations]]:
    """What the page's own style sheets say about showing each element, the weakest rule first."""
    sheets = "\n".join(page.xpath("//style[not(@media='print')][not(ancestor::noscript)]/text()"))
    if not _MAY_HIDE.search(sheets):
        return
    matcher = cssselect2.Matcher()
    for rule in _screen_rules(tinycss2.parse_stylesheet(sheets)):
        if declarations := _declarations(rule.content):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as a browser skips a rule that it does not understand
            for selector in selectors:
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, declarations)
    for element in cssselect2.ElementWrapper.from_html_root(page).iter_subtree():
        yield element.etree_element, [one for *_, rule in matcher.match(element) for one in rule]


def _screen_rules(rules: Any) -> Iterator[Any]:
    """The rules that hold on every screen. Text that only some widths hide is still read."""
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and tinycss2.serialize(rule.prelude).strip() in _ANY_SCREEN:
            inner = tinycss2.parse_rule_list(rule.content or ())
            yield from (one for one in inner if one.type == "qualified-rule")


def _declarations(css: Any) -> Declarations:
    return [
        (one.important, one.lower_name, tinycss2.serialize(one.value).strip().lower())
        for one in tinycss2.parse_blocks_contents(css)
        if one.type == "declaration" and one.lower_name in _HIDING
    ]
