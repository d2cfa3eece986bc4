"""The unsolved puzzle as an SVG tree with board.css worked into its attributes, for programs that lack CSS."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from stepsolver.model.puzzle import Puzzle
from stepsolver.reports import page

_INHERITED = (
    *("fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"),
    *("stroke-linecap", "stroke-linejoin", "paint-order", "font-size", "font-weight", "font-family", "text-anchor"),
)
_TEXT_ONLY = ("font-size", "font-weight", "font-family", "text-anchor")
_PAGE = {"--sans": "Helvetica, Arial, sans-serif"}
_HALF_HEIGHT = "0.35em"
"""From the middle of a digit down to its baseline. Many programs ignore `dominant-baseline`."""


def styled(puzzle: Puzzle) -> Element:
    root = ElementTree.fromstring(re.sub("[\ufffe\uffff]", "", page.board(puzzle)))
    _paint(cssselect2.ElementWrapper.from_xml_root(root), _PAGE)
    return root


def write_svg(puzzle: Puzzle) -> str:
    root = styled(puzzle)
    left, top, width, height = root.attrib["viewBox"].split()
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "width": width, "height": height}
    root.insert(0, Element("rect", x=left, y=top, width=width, height=height, fill="#fff"))
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _paint(node: cssselect2.ElementWrapper, inherited: Mapping[str, str]) -> None:
    declared = {name: value for *_, declarations in _rules().match(node) for name, value in declarations}
    style = {**inherited, **declared}
    style |= {name: _resolved(value, style) for name, value in declared.items()}
    element = node.etree_element
    if element.tag not in ("svg", "g", "title"):
        wanted = (name for name in _INHERITED if element.tag == "text" or name not in _TEXT_ONLY)
        element.attrib |= {name: style[name].removesuffix("px") for name in wanted if name in style}
    if element.tag == "text":
        element.set("dy", _HALF_HEIGHT)
    for child in node.iter_children():
        _paint(child, style)


def _resolved(value: str, style: Mapping[str, str]) -> str:
    value = re.sub(r"var\((--[\w-]+)\)", lambda found: _resolved(style.get(found[1], "none"), style), value)
    return re.sub(r"calc\(([\d.]+) \+ ([\d.]+)\)", lambda found: f"{float(found[1]) + float(found[2]):g}", value)


@cache
def _rules() -> cssselect2.Matcher:
    sheet = (files("stepsolver.reports") / "static" / "board.css").read_text(encoding="utf-8")
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            listing = tinycss2.parse_declaration_list(rule.content, skip_comments=True, skip_whitespace=True)
            declarations = [(entry.name, tinycss2.serialize(entry.value).strip()) for entry in listing]
            for selector in cssselect2.compile_selector_list(rule.prelude):
                matcher.add_selector(selector, declarations)
    return matcher
