"""The looks of a Word file that pandoc has no option for, put into its XML afterwards."""

from __future__ import annotations

import io
import re
import zipfile

from workings.pages.layout import SHORT_TABLE

_RULES = "".join(
    f'<w:{side} w:val="single" w:sz="{size}" w:color="{colour}"/>'
    for side, size, colour in (
        ("top", 8, "000000"),
        ("bottom", 8, "000000"),
        ("insideH", 2, "BBBBBB"),
    )
)
_TABLE_STYLES = "".join(
    f'<w:style w:type="table" w:customStyle="1" w:styleId="{name}"><w:name w:val="{name}"/>'
    f'<w:tblPr>{borders}<w:tblCellMar><w:left w:type="dxa" w:w="40"/>'
    '<w:right w:type="dxa" w:w="40"/></w:tblCellMar></w:tblPr></w:style>'
    for name, borders in (("Data", f"<w:tblBorders>{_RULES}</w:tblBorders>"), ("Chain", ""))
)
_CELL_STYLES = "".join(
    f'<w:style w:type="paragraph" w:customStyle="1" w:styleId="{name}"><w:name w:val="{name}"/>'
    f'<w:pPr>{keep}<w:spacing w:before="30" w:after="30"/></w:pPr>'
    '<w:rPr><w:sz w:val="19"/></w:rPr></w:style>'
    for name, keep in (("Cell", ""), ("CellKeptWithNext", "<w:keepNext/>"))
)
_A4 = (
    '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1134" w:right="1134" w:bottom="1134" '
    'w:left="1134" w:header="567" w:footer="567" w:gutter="0"/>'
)
_BODY_FONT = '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/>'


def restyled(docx: bytes) -> bytes:
    edits = {"word/styles.xml": _styles, "word/document.xml": _body}
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(docx)) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name in edits:
                content = edits[name](content.decode()).encode()
            packed = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            target.writestr(name, content, packed)
    return result.getvalue()


def _styles(xml: str) -> str:
    xml = re.sub('<w:rFonts w:asciiTheme="minorHAnsi"[^>]*>', _BODY_FONT, xml)
    xml = xml.replace('<w:sz w:val="24" />', '<w:sz w:val="22" />')  # in half points
    captions = r'(?s)w:styleId="(?:TableCaption|CaptionedFigure)".*?<w:keepNext />'
    xml = re.sub(captions, r'\g<0><w:spacing w:before="200"/>', xml)
    return xml.replace("</w:styles>", f"{_TABLE_STYLES}{_CELL_STYLES}</w:styles>")


def _body(xml: str) -> str:
    xml = xml.replace("</w:sectPr>", f"{_A4}</w:sectPr>")
    xml = xml.replace("<w:tcPr />", '<w:tcPr><w:vAlign w:val="center"/></w:tcPr>')
    xml = re.sub('(?s)w:val="Data".*?</w:tbl>', lambda table: _cells(table[0]), xml)
    before_table = r'(?s)w:val="(?:BodyText|FirstParagraph)" />(?=(?:(?!</w:p>).)*</w:p>\s*<w:tbl>)'
    xml = re.sub(before_table, r"\g<0><w:keepNext/>", xml)
    # Pandoc centres an equation whatever its cell's alignment.
    centred = r'(<w:jc w:val="(\w+)" /></w:pPr><m:oMathPara><m:oMathParaPr><m:jc m:val=")center'
    return re.sub(centred, r"\1\2", xml)


def _cells(table: str) -> str:
    """A short table stays on one page, as each row but its last is kept with the next."""
    above, tag, last = table.rpartition("<w:tr>")
    style = "CellKeptWithNext" if above.count(tag) <= SHORT_TABLE else "Cell"
    return above.replace('"Compact"', f'"{style}"') + tag + last.replace('"Compact"', '"Cell"')
