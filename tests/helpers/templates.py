"""Strategies for template sources."""

from hypothesis import strategies as st

from statusline_theme.template import filters

RAW = {
    "n": 7,
    "zero": 0,
    "f": 2.5,
    "s": "Hello, big-world",
    "ns": [3, 1, 2, 1],
    "ss": ["b", "A", "c", "a"],
    "d": {"k": 1, "j": 2},
    "rows": [{"a": 2, "b": "x"}, {"a": 0, "b": "Y"}, {"a": 1, "b": "z"}],
}

_LEAVES = {
    "int": ["0", "1", "2", "3", "12", "raw.n", "raw.zero", "raw['n']", "raw.d.k", "raw.ns[0]", "raw.ns.1", "x"],
    "number": ["0.5", "2.5", "1e2", "3.14159", "raw.f", "raw.n", "4"],
    "text": ["''", "'a'", "' a b '", "'Éß'", '"it\'s"', "'12'", "'3.7'", "raw.s", "raw.rows[1].b", "y"],
    "flag": ["true", "False"],
    "ints": ["raw.ns", "[1]", "[]"],
    "texts": ["raw.ss", "['x', 'y z']"],
}
# Each capital names the kind of expression that goes in its place.
_KINDS = {"I": "int", "N": "number", "T": "text", "B": "flag", "L": "ints", "W": "texts"}
_RULES = {
    "int": """
        I + I; I - I; I * I; I // 3; I % 4; I ** 2; -I; +I; I if B else I; I or I; I and I; T | length; L | count;
        L | sum; I | abs; N | int; T | int; T | int(9); T.find(T); T.count('a'); (L + [1]) | max; (L + [1]) | min;
        (L + [4]) | first; ([4] + L) | last; raw.rows | sum(attribute='a'); raw.d.get(T, I); {'a': I}.a; (I, I)[1]""",
    "number": """
        I + N; N - N; N * N; N / 4; N // 2; N % 3; N | round; N | round(1); N | round(1, 'floor'); N | abs;
        N | round(0, 'ceil'); T | float; I | float; N | default(1); -N""",
    "text": """
        T ~ N; T + T; T * 2; T[1:]; T[:I]; T[::-1]; T[I:I]; T | upper; T | lower; T | title; T | capitalize; T | trim;
        T | trim('a'); T | replace('a', T); T | replace('l', 'x', 1); T | center(9); T | truncate(9); N | string;
        T | truncate(6, true, '.', 0); T | reverse; W | join(T); L | join; '%s-%03d' % (T, I); '%.1f' | format(N);
        '%(k)s' % raw.d; T.upper(); T.title(); T.strip(); T.lstrip('H'); T.replace('l', T); T.zfill(5); T.ljust(4);
        T.removeprefix('a'); T.join(W); T.partition(' ')[2]; T if B else T; T or T; T | default('d', true);
        T | urlencode; (raw.rows | max(attribute='a')).b; 'a' ~ (T if B)""",
    "flag": """
        N < N; N <= N < N; N > N; N >= N; T == T; I != I; T < T; I in L; T not in W; T in T; not B; not T; B and B;
        B or B; I is odd; I is even; I is divisibleby 3; N is number; N is float; N is integer; T is string;
        T is lower; T is upper; L is sequence; T is mapping; I is gt(I); I is in(L); T is defined; T is not none;
        B is true; B is boolean; T.startswith(T); T.endswith(('d', 'a')); T.isdigit()""",
    "ints": """
        [I, I]; L + L; L * 2; L[1:]; L[::2]; L | sort; L | sort(reverse=true); L | reverse | list; L | unique | list;
        L | select | list; L | select('odd') | list; L | reject('gt', I) | list; L | map('abs') | list;
        W | map('length') | list; range(I % 5) | list; range(1, I % 9, 2) | list; raw.d.values() | list;
        raw.rows | map(attribute='a') | list""",
    "texts": """
        [T, T]; T.split(); T.split(','); T | list; W | sort; W | sort(case_sensitive=true); W | unique | list;
        W | map('upper') | list; W | map('replace', 'a', T) | list; W | reject('eq', T) | list; raw.d | list;
        raw.rows | selectattr('a') | map(attribute='b') | list; raw.d.keys() | list;
        raw.rows | rejectattr('a', 'lt', I) | sort(attribute='b') | map(attribute='b') | list""",
    "template": """
        {{ I }}; {{ N }}; {{ T }}; {{ B }}; {{ L }}; {{ W }}; {{ T if B }}; {{ raw.d }}; {{ (I, T) }}; P P;
        P {{- T -}} P; P {# note #} P; {% raw %}{{ a }}{% endraw %}; {% if B %}P{% endif %};
        {% if B %}P{% elif T %}P{% else %}P{% endif %};
        {% for x in L %}P{{ loop.index }}{{ ',' if not loop.last }}{% else %}P{% endfor %}{{ x }};
        {% for y in W if y != T -%} P{{ loop.revindex0 }}{{ loop.length }}{{ loop.cycle('a', 'b') }} {%- endfor %};
        {% for y, x in raw.d.items() %}P{% endfor %}; {% for y, x in raw.d | items %}{{ loop.first }}P{% endfor %};
        {% set x = I %}P{{ x }}; {% set x, y = I, T %}P; {% set y %}P{% endset %}{{ y }};
        {% set y | upper %}P{% endset %};
        {% filter upper | trim %}P{% endfilter %}; {% with x = I, y = T %}P{% endwith %}{{ y }}""",
}


def _expanded(draw, kind, depth):
    if depth == 0 or (kind != "template" and draw(st.integers(0, 3)) == 0):
        return draw(st.sampled_from(_LEAVES.get(kind, ["text", " a ", "{{ x }}", "{{ y }}"])))
    rule = draw(st.sampled_from([part.strip() for part in _RULES[kind].split(";")]))
    text, quoted = "", False
    for character in rule:
        quoted ^= character == "'"
        if character == "P" and not quoted:
            character = _expanded(draw, "template", depth - 1)
        elif character in _KINDS and not quoted:
            character = f"({_expanded(draw, _KINDS[character], depth - 1)})"
        text += character
    return text


@st.composite
def sensible(draw):
    """Templates over RAW in which every operation gets the type that it expects."""
    return "{% set x, y = 5, 'why' %}" + _expanded(draw, "template", 4)


_ODD_VALUES = st.sampled_from(
    [
        *("0", "-1", "3", "10**9", "-(10**9)", "10**70", "1e308", "0.5", "true", "none", "raw.gone", "raw", "raw.rows"),
        *("''", "'a'", "'%s'", "'%999999999d'", "'%*d'", "'%9999Y'", "'项👩🏽‍💻'", "'\\u0301'", "'red'", "'a' * 9000"),
        *("[]", "[[]]", "[1, 'a']", "(10**9, 1)", "{}", "range(4000)", "'ab' | style('red')", "'https://a.example/'"),
    ]
)
_FILTERS = [name for table in filters.FILTER_TABLES for name in filters.table(table)]
_OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "~", "<", "==", "in", "and", "or"]


def _combined(values):
    arguments = st.lists(values, max_size=3).map(", ".join)
    return st.one_of(
        st.builds("({}) {} ({})".format, values, st.sampled_from(_OPERATORS), values),
        st.builds("({}) | {}({})".format, values, st.sampled_from(_FILTERS), arguments),
        st.builds("({}).{}({})".format, values, st.sampled_from(list(filters.table("methods"))), arguments),
        st.builds("({}) is {}({})".format, values, st.sampled_from(list(filters.table("predicates"))), arguments),
        st.builds("({})[{}]".format, values, values),
        st.builds("({})[{}:{}:{}]".format, values, values, values, values),
        st.builds("{{ ({}): ({}) }}".format, values, values),
        arguments.map("range({})".format),
    )


# Any operation on any value.
senseless = st.recursive(_ODD_VALUES, _combined, max_leaves=6)
