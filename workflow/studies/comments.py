"""A variant's opening comment, which gives its title, description, parent and requirements."""

import re

_COMMENT = re.compile(r"\s*(?:/\*(?P<block>.*?)\*/|(?P<lines>(?:[ \t]*//[^\n]*\n?)+))", re.DOTALL)
_NOTICE = re.compile(
    r"^\W*(SPDX-|Copyright\b(?!-)|\(c\) *\d|All rights reserved|Licen[sc]ed (under|to)\b"
    r"|Licen[sc]e:|(The )?(MIT|BSD|ISC|Apache|GNU|Mozilla)\b[\w .-]* Licen[sc]e\b"
    r"|This (program|library|file) is free software|This Source Code Form"
    r"|Use of this source code is governed).*|^\s*©.*",
    re.IGNORECASE | re.MULTILINE,
)
_TERMS = re.compile(
    r"licen[sc]e|copyright|warrant|permission (is|notice)|redistribution|endorse", re.IGNORECASE
)
_FIELD = re.compile(r"^(Parent|Requires):", re.IGNORECASE | re.MULTILINE)


def opening_comment(source: str) -> str:
    """The first comment, or the first after a licence header."""
    comments, position = [], 0
    while match := _COMMENT.match(source, position):
        lines = (match["block"] or match["lines"] or "").splitlines()
        comments.append("\n".join(re.sub(r"^\s*(//+|\*)? ?", "", line).rstrip() for line in lines))
        position = match.end()
    for comment in comments:
        if not _NOTICE.search(comment):
            return comment
        if comment is comments[-1] or _FIELD.search(comment):
            return _after_licence(comment)
    return ""


def _after_licence(comment: str) -> str:
    """Of a comment that may hold both a licence and a description."""
    paragraphs = re.split(r"\n\n+", re.sub(r"(?m)^[-=*#/]{3,}$", "", comment).strip())
    if not _NOTICE.search(paragraphs[0]):
        return comment
    for index, paragraph in enumerate(paragraphs):
        rest = _NOTICE.sub("", paragraph).strip()
        if rest and not _TERMS.search(rest):
            return "\n\n".join([rest, *paragraphs[index + 1 :]])
    return ""
