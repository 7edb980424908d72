"""Where a table's rows start, and which of their cells to read.

Every line from there on is a row, an empty line or a comment. No line before may hold a number,
except a title, and a header that has the names asked for. With `rows`, the user says where they
start, and nothing is doubted.
"""

from nnspec.formats.tables.chunks import SPACES, Record
from nnspec.formats.tables.header import Header
from nnspec.formats.tables.layout import Layout, cell_at
from nnspec.formats.tables.number_cells import Notation, is_number
from nnspec.formats.tables.request import Request, Wanted, by_position, no_rows, positions
from nnspec.formats.tables.span import Span
from nnspec.formats.tables.top import MAX_TOP_LINES, Top
from nnspec.numerals import TRUTH_VALUES
from nnspec.words import listed, quoted

Columns = list[list[int]]  # the indices for each part of a request

_INDEX_STARTS = (["0", "1"], ["0", "1", "2"], ["1", "2"], ["1", "2", "3"])  # of pandas, and of R


def find_layout(top: Top) -> Layout:
    """A request for no columns is one for a matrix."""
    request = top.source.request
    if request.rows:
        return _as_declared(top, request.rows)
    if top.named_header:
        return _under_header(top, top.named_header)
    has_only_words = top.words == top.rows
    if has_only_words and top.is_cut_short:
        cause = f"no header or row was found in the first {MAX_TOP_LINES} lines, the limit"
        remedy = f"delete the lines above the table, or use {request.option('rows')}"
        raise top.source.error(f"{cause}; {remedy}")
    if not top.rows:
        raise no_rows(top.source.path)
    top.check_quotes(top.rows[0])
    if not request.numbers:
        return _from_first_row(top, _first_row_of_matrix(top))
    if request.names:
        return _without_the_names(top)
    if header := _header_of_numbered_columns(top):
        return _under_header(top, header)
    return _from_first_row(top, _first_row_under_titles(top))


# Which line is the header, and which the first row


def _as_declared(top: Top, span: Span) -> Layout:
    """The top then starts with the line above the rows, if columns go by name."""
    above = [record for record in top.records if record.line < span.first]
    if above:
        return _under_header(top, above[0])
    if not top.rows:
        raise no_rows(top.source.path)
    if top.source.request.names:
        return _without_the_names(top)
    return _from_first_row(top, top.rows[0])


def _without_the_names(top: Top) -> Layout:
    """No line has a name that was asked for. Only a file of nothing but inputs needs none."""
    request = top.source.request
    file = top.source.path.name
    first = top.rows[0]
    named = next(part for part in request.parts if part.names)
    is_only_inputs = len(request.parts) == 1 and len(first.cells) == named.width
    if is_only_inputs and not named.typed and is_number(first.cells[0]):
        return _from_first_row(top, first)
    if top.words and not request.rows:
        widest = max(top.words, key=lambda row: len(row.filled))
        Header(widest.cells).columns(named, file)  # raises, with the names that the file has
    cause = f"{file} has no header with the name '{request.names[0]}'"
    if request.rows:
        cause += f" on the line above {request.rows.typed}"
    elif top.is_cut_short:
        cause += f" in its first {MAX_TOP_LINES} lines"
    numbers = f"1..{named.width}" if named.width > 1 else len(first.cells)
    raise named.error(f"{cause}; add one, or give columns by number, as in {named.key} {numbers}")


def _header_of_numbered_columns(top: Top) -> Record | None:
    """The first line of words that names every column of numbers."""
    request = top.source.request
    first = top.rows[0]
    numbers = [number for part in request.numbers for number in _numbers_of(part)]
    # In `predict --input 400,410`, numbers that are too large for positions can only be names.
    is_too_large = max(numbers, default=0) > len(first.cells)
    if request.others and is_too_large and Header(first.cells).count(request.numbers[0].items):
        return first

    indices = [number - 1 for number in numbers if number > 1]  # an index column has no name
    width = len(top.rows[-1].cells)
    headers = []
    for row in top.words:
        is_title = width > 1 and not any(map(str.strip, row.cells[1:]))
        if not is_title and all(cell_at(row.cells, index).strip() for index in indices):
            headers.append(row)
    as_wide_as_the_rows = [row for row in headers if len(row.cells) == width]
    if as_wide_as_the_rows:
        return as_wide_as_the_rows[0]
    return headers[0] if headers else None


def _numbers_of(part: Wanted) -> list[int]:
    """The part's column numbers, but no more of a range than the part can use."""
    numbers: list[int] = []
    for item in part.items:
        if numbered := positions(item):
            numbers += numbered[: part.width]
    return numbers


def _first_row_under_titles(top: Top) -> Record:
    """A title fills only the first cell. A class there is a row that lacks its numbers."""
    for row in top.rows:
        is_title = row in top.words and row.filled == [row.cells[0].strip()]
        if not is_title or top.source.request.is_class(row.cells[0]):
            return row
    raise no_rows(top.source.path)


def _first_row_of_matrix(top: Top) -> Record:
    """The first under any title and at most one header."""
    rows = top.rows[len(top.words) :]
    if not rows:
        raise top.source.error("this file holds no numbers; put a row of them on each line")
    width = _used_width(rows[0])
    if not top.words or width == 1:
        return rows[0]
    if _leaves_index_unnamed(top.words[-1], rows, width):
        offer = top.source.request.offer_rows(rows[0].line)
        cause = f"the first column has no name; {Header.INDEX_REMEDY}; otherwise write {offer}"
        raise top.source.error(cause, top.words[-1].line)
    headers = [row for row in top.words if len(row.filled) == width]
    if len(headers) > 1:
        return headers[1]  # so that it is reported as a row
    return rows[0]


def _leaves_index_unnamed(header: Record, rows: list[Record], width: int) -> bool:
    if Header(header.cells).has_index:
        return len(header.filled) in (width - 1, width)
    first_cells = [row.cells[0] for row in rows[:3]]
    return len(header.filled) == width - 1 and first_cells in _INDEX_STARTS


def _used_width(row: Record) -> int:
    return max(number for number, cell in enumerate(row.cells, 1) if cell.strip())


# The layout that follows from that line


def _under_header(top: Top, record: Record) -> Layout:
    request = top.source.request
    cells = record.cells
    if top.separator == SPACES and cells[0] == "#":  # as numpy.savetxt writes it
        cells = cells[1:]
    header = Header(cells)
    columns = [_columns_in(header, part, top, record) for part in request.parts]
    layout = _layout(top, record.end, len(header.titles), header.titles, columns)
    if record.end > record.line and layout.rows_within(record.cells):
        raise top.source.error("a quote in this header takes in rows; close it", record.line)
    if not request.rows:
        _doubt_lines_above(top, layout, record)
        _doubt_header(top, layout, record)
    return layout


def _columns_in(header: Header, part: Wanted, top: Top, record: Record) -> list[int]:
    request = top.source.request
    file = top.source.path.name
    missing = [name for name in part.names if header.find(name) is None]
    if request.rows and missing:
        rule = f"with {request.rows.typed}, the header is line {record.line} of {file}"
        cause = f"{rule}, which has no column {quoted(missing[0])}, only {listed(record.filled)}"
        raise part.error(f"{cause}; correct the name or the lines, or give the columns by number")
    columns = header.columns(part, file)
    if header.has_index and 0 in columns and not part.names and not request.rows:
        cause = f"{part.key} takes the first column of {file}, which has no name"
        offer = request.offer_rows(record.end + 1)
        raise part.error(f"{cause}; {Header.INDEX_REMEDY}; otherwise name it, or write {offer}")
    return columns


def _from_first_row(top: Top, first: Record) -> Layout:
    request = top.source.request
    width = len(first.cells) if request.numbers else _used_width(first)
    if request.names or not request.numbers:
        columns = [list(range(width))]
    else:
        columns = [_columns_by_number(part, first) for part in request.parts]
    layout = _layout(top, first.line - 1, width, [], columns)
    if not request.rows:
        _doubt_lines_above(top, layout, first)
        _doubt_first_row(top, layout, first)
    return layout


def _columns_by_number(part: Wanted, first: Record) -> list[int]:
    columns = []
    for item in part.items:
        columns += by_position(part, item, len(first.cells), first.line)
    part.check_width(len(columns))
    return columns


def _layout(top: Top, skip: int, width: int, titles: list[str], columns: Columns) -> Layout:
    request = top.source.request
    number_parts = len(columns) - len(request.texts)
    numbers = [index for found in columns[:number_parts] for index in found]
    texts = [found[0] for found in columns[number_parts:]]
    digits = []
    for part, found in zip(request.numbers, columns, strict=False):
        if part.digits:
            digits += found
    unread = sorted(set(range(width)) - set(numbers) - set(texts))

    rows = [row.cells for row in top.rows if row.line > skip]
    usual_mark = "," if top.separator == ";" else "."
    notation = Notation(usual_mark, settled=top.is_workbook, is_workbook=top.is_workbook)
    notation.look_ahead(cell_at(cells, index) for cells in rows for index in numbers)
    first = rows[0] if rows else []
    truths = [index for index in numbers if cell_at(first, index).lower() in TRUTH_VALUES]
    return Layout(
        top.separator,
        notation,
        skip,
        width,
        titles,
        numbers,
        digits,
        truths,
        texts=unread if request.others else texts,
        captions=[] if request.rows else unread,
    )


# Doubts, which `rows` settles


def _doubt_lines_above(top: Top, layout: Layout, start: Record) -> None:
    """`start` is the header, if there is one, and otherwise the first row."""
    for record in top.records:
        if record.line >= start.line:
            return
        if not top.is_words(record) and not layout.is_comment(record.cells):
            what = "header" if layout.titles else "first row"
            cause = f"this line holds a number, but lies above the {what}, on line {start.line}"
            offer = top.source.request.offer_rows(layout.skip + 1)
            remedy = f"move it down or, if it is no row, write {offer}"
            raise top.source.error(f"{cause}; {remedy}", record.line)


def _doubt_header(top: Top, layout: Layout, header: Record) -> None:
    """`class: cat`, written by mistake, makes the first row with a cat look like the header."""
    request = top.source.request
    if not request.label or not layout.has_numbers(header.cells):
        return
    column = layout.texts[0]
    if request.is_class(cell_at(header.cells, column)):
        file = top.source.path.name
        cause = f"line {header.line} of {file} looks like a row of data, not a header"
        remedy = f"in 'data', 'class' is a column, as in class: {column + 1}"
        offer = request.offer_rows(header.end + 1)
        raise request.label.error(f"{cause}; {remedy}; if it is the header, write {offer}")


def _doubt_first_row(top: Top, layout: Layout, first: Record) -> None:
    request = top.source.request
    is_last_row = first == top.rows[-1]
    if not is_last_row and _counts_columns(first, layout, request):
        as_header = f"if it is one, write {request.offer_rows(first.end + 1)}"
        as_row = f"if it is a row, write {request.offer_rows(first.line)}"
        cause = "this looks like a header from pandas"
        raise top.source.error(f"{cause}; {as_header}; {as_row}", first.line)


def _counts_columns(row: Record, layout: Layout, request: Request) -> bool:
    """Whether a row's numbers are 0, 1, 2, …, as pandas names columns."""
    if len(row.filled) == 1:
        return row.filled == ["0"] and layout.notation.settled  # a bare 0 above decimals
    if request.label and not is_number(row.cells[layout.texts[0]]):
        return False  # that word is a class, or is reported as none
    cells = [cell for cell in row.filled if is_number(cell)]
    if len(cells) > 3 and cells[-1] == "0":  # a column that was joined on starts at 0 again
        cells = cells[:-1]
    return len(cells) > 1 and cells == [str(number) for number in range(len(cells))]
