"""Parses a template with Jinja's parser, arranged so that each node's `lineno` is its offset in the source."""

from collections.abc import Iterator
from functools import lru_cache

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.lexer import TokenStream
from jinja2.parser import Parser

from statusline_theme import limits

TOO_DEEP = f"the template is nested more than {limits.NESTING} deep"

_ENVIRONMENT = Environment()
# An error at one of these characters gets a hint, since they are operators of other languages.
_OTHER_LANGUAGES = {"&": "; write 'and'", "!": "; write 'not'", "?": "; write 'a if condition else b'"}


class ParseError(Exception):
    """A template cannot be read. `offset` is the place in its source."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


@lru_cache(maxsize=2048)
def parse(source: str, expression: bool = False) -> nodes.Node:
    """Return Jinja's tree for a whole template or, with `expression`, for what would stand between {{ and }}.

    The editor compiles after every key, so trees are kept. Nothing may change one.
    """
    offset = end = 0

    def tokens() -> Iterator[tuple[int, str, str]]:
        """Yield the lexer's tokens, each with its offset in place of its line number."""
        nonlocal offset, end
        try:
            for _, kind, text in _ENVIRONMENT.lexer.tokeniter(source, None, state="variable" if expression else None):
                found = source.find(text, end)
                if found >= 0:
                    offset = found
                    end = found + len(text)
                else:
                    offset = end
                yield offset, kind, text
        except TemplateSyntaxError as error:
            message = str(error.message).partition(" at ")[0]
            raise ParseError(message + _OTHER_LANGUAGES.get(source[end : end + 1], ""), end) from None

    parser = Parser(_ENVIRONMENT, "")
    try:
        parser.stream = TokenStream(_ENVIRONMENT.lexer.wrap(tokens()), None, None)
        if not expression:
            return parser.parse()
        tree = parser.parse_expression()
        if not parser.stream.eos:
            raise ParseError(f"unexpected '{parser.stream.current.value}'", parser.stream.current.lineno)
    except TemplateSyntaxError as error:
        raise ParseError(_in_plain_words(str(error.message)), min(error.lineno, offset)) from None
    except RecursionError:
        raise ParseError(TOO_DEEP, offset) from None
    except (SyntaxError, ValueError):
        raise ParseError("this number cannot be read", offset) from None
    return tree


def _in_plain_words(message: str) -> str:
    """Return one of Jinja's error messages without its jargon."""
    for jargon, plain in (
        ("'end of print statement'", "'}}'"),
        ("'end of statement block'", "'%}'"),
        ("expected token ", "expected "),
        ("Encountered unknown", "unknown"),
        (". Jinja was looking for the following tags:", ", expected"),
    ):
        message = message.replace(jargon, plain)
    message = message.partition(". The innermost")[0].rstrip(".")
    return message[:1].lower() + message[1:200]
