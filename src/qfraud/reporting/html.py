"""Markdown pages and their figures as one HTML file that opens offline."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from posixpath import normpath
from urllib.parse import urldefrag

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.token import Token

from qfraud.core.files import write_text


@dataclass(frozen=True)
class Part:
    """One Markdown file."""

    path: Path
    id: str
    # Parts without a name are not in the menu.
    name: str = ""
    is_front_page: bool = False

    def anchor(self, name: str) -> str:
        """Studies have headings in common, so each gets its part's id in front."""
        if not name:
            return self.id
        return name if self.is_front_page else f"{self.id}-{name}"


def write_html(parts: Sequence[Part], title: str, path: Path) -> None:
    by_path = {part.path.as_posix(): part for part in parts}
    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    html = {part.id: _html(part, by_path) for part in parts}
    write_text(path, templates.get_template("page.html").render(title=title, parts=parts, html=html) + "\n")


def _html(part: Part, by_path: dict[str, Part]) -> str:
    # Only the front page has tags of ours. In the others, whatever looks like one is a user's text.
    markdown = MarkdownIt("commonmark", {"html": part.is_front_page}).enable("table")
    tokens = markdown.parse(part.path.read_text(encoding="utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", part.anchor(_slug(following.content)))
    for token in (child for parent in tokens for child in parent.children or []):
        if token.type == "image":
            _embed(token, part.path.parent)
        elif token.type == "link_open":
            _point_within(token, part.path.parent, by_path)
    return markdown.renderer.render(tokens, markdown.options, {})


def _slug(heading: str) -> str:
    """As GitHub names a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _embed(image: Token, folder: Path) -> None:
    content = (folder / str(image.attrs["src"])).read_bytes()
    image.attrSet("src", f"data:image/png;base64,{b64encode(content).decode()}")


def _point_within(link: Token, folder: Path, by_path: dict[str, Part]) -> None:
    """A link to another part stays on the page, and one to another file starts from the page's folder."""
    address = urldefrag(str(link.attrs["href"]))
    if not address.url:
        return
    path = normpath(f"{folder.as_posix()}/{address.url}")
    if path in by_path:
        link.attrSet("href", f"#{by_path[path].anchor(address.fragment)}")
    else:
        link.attrSet("href", f"../{path}#{address.fragment}".rstrip("#"))
