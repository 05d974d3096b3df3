# Written by packaging/build_stub.py from the commands' declarations. Do not edit.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Optional, Union, overload

from numpy.typing import NDArray

from glyphstudio.errors import UserError as UserError
from glyphstudio.progress import Report
from glyphstudio.project.stages.copies import Copies
from glyphstudio.commands.scan import Scanned as Scanned
from glyphstudio.commands.segment import Segmented as Segmented
from glyphstudio.dictionaries.decks import Deck as Deck
from glyphstudio.dictionaries.hand_font import HandFont as HandFont
from glyphstudio.dictionaries.learned import Learned as Learned
from glyphstudio.dictionaries.parts import Parts as Parts
from glyphstudio.files import Written as Written
from glyphstudio.glyphs.glyphset import GlyphSet as GlyphSet
from glyphstudio.printing.stacking import Stack as Stack
from glyphstudio.project.experiments.findings import Outcome as Outcome
from glyphstudio.project.stages.choosing import WritingList as WritingList
from glyphstudio.project.stages.composing import Composition as Composition
from glyphstudio.project.stages.eigen import Analysed as Analysed
from glyphstudio.project.stages.evaluated import Evaluated as Evaluated
from glyphstudio.project.stages.handwriting import BlankForm as BlankForm
from glyphstudio.project.stages.hashing import Hashed as Hashed
from glyphstudio.project.stages.hashing import Matches as Matches
from glyphstudio.project.stages.placing import Embedding as Embedding
from glyphstudio.project.stages.recognition import Recognised as Recognised
from glyphstudio.project.stages.recognition import Trained as Trained
from glyphstudio.project.stages.robustness import Robustness as Robustness
from glyphstudio.project.stages.suspects import Suspects as Suspects
from glyphstudio.project.sweeping import Sweep as Sweep
from glyphstudio.sharing.shares import Shares as Shares

__version__: str
_Source = str | PathLike[str] | GlyphSet | NDArray[Any] | None

def choose(source: str = 'gb2312', *, out: str | PathLike[str] | None = None, text: str | None = None, count: int = 750, prose: bool = False, written: str | PathLike[str] | None = None, script: str | None = None, encoding: str = 'utf-8', force: bool = False, report: Report | None = None) -> WritingList:
    """List the characters to write for a font, most useful first.

    Args:
        source: What the font should have: a built-in set such as joyo or hangul, or a text file.
        out: The list as text, or a CSV with the share that each count completes.
        text: Your own text, in place of a set.
        count: How many characters to list.
        prose: Start with the punctuation, digits and kana that running text needs, besides that count.
        written: An earlier list, or its scans as an .npz. The list goes on from it.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def compose(ids: str, *, out: str | PathLike[str] | None = None, font: str | PathLike[str] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int = 512, force: bool = False, report: Report | None = None) -> Composition:
    """Make a character from named components, such as ⿰木青.

    Args:
        ids: A layout and then its two parts, such as ⿰木青.
        out: An SVG of its outline, or a PNG.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of the picture.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def deck(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, method: Literal['components', 'boolean', 'paper', 'nmf'] = 'components', rank: int | None = None, seed: int = 0, parts: int = 4, iterations: int | None = None, lambda1: float | None = None, lambda2: float | None = None, epsilon: float = 0.0001, tries: int | None = None, start: Literal['positive', 'binary'] = 'positive', schedule: Literal['rising', 'constant'] = 'rising', dictionary: str | PathLike[str] | Learned | None = None, design: int | None = None, paper: Literal['A4', 'Letter'] = 'A4', card_size: float = 58, extras: str = '', omit: str = '', readings: Optional[Literal['pinyin', 'japanese']] = None, pupil_language: str | None = None, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Deck:
    """Print cards that stack into characters, with recipes and exercises.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A folder for cards.pdf, recipes.pdf, exercises.pdf, answers.pdf.
        method: components: real parts, each use in its own box. boolean: atoms that stay in place. paper: the binary NMF of Lin et al. nmf: Lee and Seung's NMF.
        rank: How many atoms to learn. Default: chosen for the set.
        seed: The same seed gives the same result.
        parts: The most parts that one glyph is cut into.
        iterations: The most steps to take. Default: 130, and fewer for a large set.
        lambda1: How hard H is pushed to 0 or 1. Default: a glyph's ink pixels / √glyphs.
        lambda2: How hard W is pushed to 0 or 1. Default: 0.2 √(glyphs / atoms).
        epsilon: Stop once the means of (H² − H)² and (W² − W)² add up to less.
        tries: Keep the best of this many random starts. Default: 3 for up to 100 glyphs, else 1.
        start: binary is the paper's literal 0/1 start, which cannot learn: its zeros never move.
        schedule: Raise λ₁ and λ₂ from zero, or hold them constant as the paper does.
        dictionary: A file that learn wrote, to use in place of learning.
        design: Choose this many cards, so that they spell as many of the font's characters as they can.
        paper: The cards are the same size on either.
        card_size: The side of a card once it is cut out.
        extras: Characters outside the set, which the cards make, to print recipes for.
        omit: Characters to leave out of the recipes and exercises.
        readings: Those beside each recipe. Default: Japanese for a Japanese set, and else pinyin.
        pupil_language: Of the lesson, the handout, captions and web pages: en, zh-Hans, zh-Hant, ja, th, or a .po file of your own wording. Default: the system's.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def decompose(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, dictionary: str | PathLike[str] | Learned | None = None, parts: int | None = None, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Parts:
    """Take glyphs apart, giving each pixel of ink to a component, and name the parts.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: Parts (.npz), a picture (.png), outlines (.svg) or descriptions like ⿰氵青 (.csv).
        dictionary: A file that learn wrote. Default: the bundled dictionary.
        parts: How many parts to cut: 2 is the top-level split. Default: as many as suit each glyph.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def eigen(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, components: int = 100, new: int | None = None, seed: int = 0, smoothing: float = 1.8, strokes: Literal['plain', 'dilated', 'eroded'] = 'plain', font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Analysed:
    """Find the principal components of the glyphs' pixels.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: An .npz of the mean, the components and their variance.
        components: How many eigen-glyphs to find.
        new: Also blend and compose this many new characters.
        seed: Another seed gives other new characters.
        smoothing: The width of the blur, as on a glyph of 72 px.
        strokes: Thicken or thin the strokes, then smooth again.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def embed(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, colour_by: str | None = None, features: Literal['best', 'fused', 'joined', 'raw', 'pixels', 'structure', 'gradient', 'components', 'custom'] = 'best', pixels: float = 0.5, structure: float = 0.5, gradient: float = 0, components: float = 0, method: Literal['tsne', 'pca', 'autoencoder'] = 'tsne', perplexity: float | None = None, schedule: Literal['fast', 'paper'] = 'fast', iterations: int | None = None, learning_rate: float | None = None, exaggeration: float | None = None, seed: int = 0, place: str | PathLike[str] | None = None, place_text: str = '', font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Embedding:
    """Map the glyphs in two dimensions, similar ones side by side.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: An .npz, a .csv, or a .png, .svg or .pdf.
        colour_by: The column that colours a figure.
        features: best: the set's own features, or else mostly the directions of strokes. fused: the paper's equal mix of pixels and structure. joined and raw: its baselines, 784 pixels with and without the 10 structural features, unscaled. custom: a weight for each space.
        pixels: The weight of pixels in a custom mix.
        structure: The weight of structure in a custom mix.
        gradient: The weight of gradients in a custom mix.
        components: The weight of component usage in a custom mix.
        method: t-SNE keeps neighbours together. PCA keeps the widest spread.
        perplexity: About how many neighbours each glyph keeps close. Default: 30, or the paper's 70.
        schedule: The paper's is 1,000 iterations at a learning rate of 100, with perplexity 70.
        iterations: Steps of descent. Default: 300, the paper's 1,000, or 3,000 for the autoencoder.
        learning_rate: The size of a step. Default: a quarter of the number of glyphs, or the paper's 100.
        exaggeration: How much harder neighbours pull at the start. Default: 12, or 4 in the paper's schedule.
        seed: Another seed gives another layout.
        place: A second source, to place on the finished map.
        place_text: Characters to place on the finished map.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def encode(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, dictionary: str | PathLike[str] | Learned | None, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Learned:
    """Write new glyphs with a dictionary's atoms. Characters are drawn as its own were.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A dictionary file (.npz) of the new glyphs.
        dictionary: A file that learn wrote.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def evaluate(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, method: Literal['gradient', 'cnn', 'combined', 'look-alike', 'random-regions', 'hog', 'tsne', 'pca', 'autoencoder'] = 'gradient', by: Literal['class', 'group'] = 'class', classifier: Literal['svm', 'network', 'neighbours'] = 'svm', features: Literal['fused', 'pixels', 'best'] = 'fused', copies: int | None = None, epochs: int | None = None, seed: int = 0, compare: tuple[Literal['gradient', 'cnn', 'combined', 'look-alike', 'random-regions', 'hog', 'tsne', 'pca', 'autoencoder'], ...] = (), folds: int | None = None, folds_by: str | None = None, test: _Source = None, sets: str | None = None, regions: int = 2, region_size: int = 12, sparsity: float = 0.1, fusion: float = 0.1, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Evaluated:
    """Measure recognisers on glyphs that they have not seen.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A folder for the report.
        method: gradient is quick and accurate, and combined averages it with cnn. look-alike is the method of Inkeaw et al., with random-regions and hog as its controls. cnn, tsne, pca and autoencoder are those of Husnain et al.
        by: Name each character, or only its set of look-alikes.
        classifier: What classifies HOG features.
        features: What the map is made from. fused is the paper's mix of pixels and structure.
        copies: Of each glyph, to learn from. Default: up to 15, and none for a large set. Glyphs from a font get the help of the bundled reader, unless this is set.
        epochs: Passes of the CNN over the glyphs. Default: from 6 for a large set to 60 for a small one.
        seed: The same seed gives the same result.
        compare: Other methods to measure on the same split.
        folds: For cross-validation, when there is no test set. Default: 5, or the split that the set declares. Husnain et al. use 8 and 10.
        folds_by: A column, such as font or page, whose glyphs stay in one fold. Default: the writer.
        test: A source to test on, in place of cross-validation.
        sets: As in “กถภ ขฃ” or “baa, paa; seen, sheen”, or “found” to find them from the data. Default: the built-in sets for Thai, Tai Tham and Urdu, or else found ones.
        regions: How many regions each set gets.
        region_size: The side of a region, of 32.
        sparsity: The L1 penalty, as a share of the least that leaves a map empty.
        fusion: The penalty on differences between neighbouring pixels, on the same scale.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def font(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, complete: str | PathLike[str] | None = None, name: str = 'My Hand', add: tuple[str, ...] = (), trust: str = '', font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> HandFont:
    """Make a font of labelled glyphs and, with --complete, of the rest of a set from their parts.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A TrueType font, or a WOFF2 for the web.
        complete: Also make the rest of this built-in set or text file, from the parts of what is written.
        name: What the font is called in menus.
        add: A description such as ⿰木青, or a picture, to add under the next private-use code. E005=⿰木青 chooses the code.
        trust: Characters to use even if their boxes look crossed out.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def form(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, paper: Literal['A4', 'Letter'] = 'A4', box_size: int = 20, repeats: int = 1, direction: Optional[Literal['left-to-right', 'right-to-left']] = None, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> BlankForm:
    """Print a blank form for handwriting, with a box for each character.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A PDF.
        paper: The boxes are the same size on either.
        box_size: The side of a box.
        repeats: How often each character is written.
        direction: Which way the rows run. Default: that of the script.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def hash(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, method: Literal['disc', 'nmf', 'nmf-restricted'] = 'disc', key: str = 'glyphstudio', bits: bool = False, radius: int = 100, blocks: int = 10, block_size: int = 100, first_rank: int = 1, second_rank: int = 1, length: int = 64, key2: str | None = None, key3: str | None = None, as_glyphs: bool = False, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Hashed:
    """Hash pictures or glyphs, so that copies can be found.

    The default hash holds a thumbnail of each picture, which no key hides. --bits leaves it out.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A hash file (.npz).
        method: disc matches at any angle and in part; nmf is the paper's baseline, and nmf-restricted its proposal.
        key: Any text. Only hashes with the same key can be compared.
        bits: Keep the central disc alone, in 32 bytes. It misses deep crops, and takes strangers in one frame for the same.
        radius: Restricted blocks lie within this circle, in a picture resized to 256 px.
        blocks: The paper's p.
        block_size: The paper's m.
        first_rank: The paper's r₁.
        second_rank: The paper's r₂.
        length: The paper's M.
        key2: The paper's k₂. Default: the key.
        key3: The paper's k₃. Default: the key.
        as_glyphs: Turn images into bright ink in equal cells, as the other commands do. Otherwise they are hashed as they are.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def learn(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, method: Literal['components', 'boolean', 'paper', 'nmf'] = 'components', rank: int | None = None, seed: int = 0, parts: int = 4, iterations: int | None = None, lambda1: float | None = None, lambda2: float | None = None, epsilon: float = 0.0001, tries: int | None = None, start: Literal['positive', 'binary'] = 'positive', schedule: Literal['rising', 'constant'] = 'rising', dictionary: str | PathLike[str] | Learned | None = None, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Learned:
    """Learn atoms that stack into the glyphs.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A dictionary file (.npz).
        method: components: real parts, each use in its own box. boolean: atoms that stay in place. paper: the binary NMF of Lin et al. nmf: Lee and Seung's NMF.
        rank: How many atoms to learn. Default: chosen for the set.
        seed: The same seed gives the same result.
        parts: The most parts that one glyph is cut into.
        iterations: The most steps to take. Default: 130, and fewer for a large set.
        lambda1: How hard H is pushed to 0 or 1. Default: a glyph's ink pixels / √glyphs.
        lambda2: How hard W is pushed to 0 or 1. Default: 0.2 √(glyphs / atoms).
        epsilon: Stop once the means of (H² − H)² and (W² − W)² add up to less.
        tries: Keep the best of this many random starts. Default: 3 for up to 100 glyphs, else 1.
        start: binary is the paper's literal 0/1 start, which cannot learn: its zeros never move.
        schedule: Raise λ₁ and λ₂ from zero, or hold them constant as the paper does.
        dictionary: A file that learn wrote, to use in place of learning.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

@overload
def match(queries: str | PathLike[str] | GlyphSet | NDArray[Any] | Hashed, gallery: str | PathLike[str] | GlyphSet | NDArray[Any] | Hashed, *, out: str | PathLike[str] | None = None, query_text: str | None = None, reframe: bool = False, method: Literal['disc', 'nmf', 'nmf-restricted'] = 'disc', key: str = 'glyphstudio', bits: bool = False, radius: int = 100, blocks: int = 10, block_size: int = 100, first_rank: int = 1, second_rank: int = 1, length: int = 64, key2: str | None = None, key3: str | None = None, as_glyphs: bool = False, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Matches:
    """Find pictures in a gallery, at any angle. With one source, list its groups of copies.

    Settings that choose glyphs, such as the text or the rows, apply to the gallery alone.

    Args:
        queries: The pictures to find: a source or a hash file.
        gallery: Where to look, if not for copies among the first: a source or a hash file.
        out: An .npz of distances. With one source, a .csv or .npz of its copies.
        query_text: Characters to find, in place of the queries.
        reframe: Also try each query off centre and closer up, as if cut out by hand.
        method: disc matches at any angle and in part; nmf is the paper's baseline, and nmf-restricted its proposal.
        key: Any text. Only hashes with the same key can be compared.
        bits: Keep the central disc alone, in 32 bytes. It misses deep crops, and takes strangers in one frame for the same.
        radius: Restricted blocks lie within this circle, in a picture resized to 256 px.
        blocks: The paper's p.
        block_size: The paper's m.
        first_rank: The paper's r₁.
        second_rank: The paper's r₂.
        length: The paper's M.
        key2: The paper's k₂. Default: the key.
        key3: The paper's k₃. Default: the key.
        as_glyphs: Turn images into bright ink in equal cells, as the other commands do. Otherwise they are hashed as they are.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """
@overload
def match(queries: str | PathLike[str] | GlyphSet | NDArray[Any] | Hashed, gallery: None = None, *, out: str | PathLike[str] | None = None, reframe: bool = False, method: Literal['disc', 'nmf', 'nmf-restricted'] = 'disc', key: str = 'glyphstudio', bits: bool = False, radius: int = 100, blocks: int = 10, block_size: int = 100, first_rank: int = 1, second_rank: int = 1, length: int = 64, key2: str | None = None, key3: str | None = None, as_glyphs: bool = False, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Copies:
    """Find pictures in a gallery, at any angle. With one source, list its groups of copies.

    Settings that choose glyphs, such as the text or the rows, apply to the gallery alone.

    Args:
        queries: The pictures to find: a source or a hash file.
        gallery: Where to look, if not for copies among the first: a source or a hash file.
        out: An .npz of distances. With one source, a .csv or .npz of its copies.
        query_text: Characters to find, in place of the queries.
        reframe: Also try each query off centre and closer up, as if cut out by hand.
        method: disc matches at any angle and in part; nmf is the paper's baseline, and nmf-restricted its proposal.
        key: Any text. Only hashes with the same key can be compared.
        bits: Keep the central disc alone, in 32 bytes. It misses deep crops, and takes strangers in one frame for the same.
        radius: Restricted blocks lie within this circle, in a picture resized to 256 px.
        blocks: The paper's p.
        block_size: The paper's m.
        first_rank: The paper's r₁.
        second_rank: The paper's r₂.
        length: The paper's M.
        key2: The paper's k₂. Default: the key.
        key3: The paper's k₃. Default: the key.
        as_glyphs: Turn images into bright ink in equal cells, as the other commands do. Otherwise they are hashed as they are.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """
@overload
def match(queries: _Source | Hashed = None, gallery: _Source | Hashed = None, *, out: str | PathLike[str] | None = None, query_text: str | None = None, reframe: bool = False, method: Literal['disc', 'nmf', 'nmf-restricted'] = 'disc', key: str = 'glyphstudio', bits: bool = False, radius: int = 100, blocks: int = 10, block_size: int = 100, first_rank: int = 1, second_rank: int = 1, length: int = 64, key2: str | None = None, key3: str | None = None, as_glyphs: bool = False, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Matches | Copies:
    """Find pictures in a gallery, at any angle. With one source, list its groups of copies.

    Settings that choose glyphs, such as the text or the rows, apply to the gallery alone.

    Args:
        queries: The pictures to find: a source or a hash file.
        gallery: Where to look, if not for copies among the first: a source or a hash file.
        out: An .npz of distances. With one source, a .csv or .npz of its copies.
        query_text: Characters to find, in place of the queries.
        reframe: Also try each query off centre and closer up, as if cut out by hand.
        method: disc matches at any angle and in part; nmf is the paper's baseline, and nmf-restricted its proposal.
        key: Any text. Only hashes with the same key can be compared.
        bits: Keep the central disc alone, in 32 bytes. It misses deep crops, and takes strangers in one frame for the same.
        radius: Restricted blocks lie within this circle, in a picture resized to 256 px.
        blocks: The paper's p.
        block_size: The paper's m.
        first_rank: The paper's r₁.
        second_rank: The paper's r₂.
        length: The paper's M.
        key2: The paper's k₂. Default: the key.
        key3: The paper's k₃. Default: the key.
        as_glyphs: Turn images into bright ink in equal cells, as the other commands do. Otherwise they are hashed as they are.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def recognize(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, model: str | PathLike[str] | Trained | None, always_label: bool = False, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Recognised:
    """Label glyphs of any size with a trained recogniser.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A CSV file of item, label and confidence.
        model: A file that train wrote.
        always_label: Give even a scribble its likeliest label. Otherwise "none of these" is an empty label.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def render(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, folders_by: str | None = None, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> GlyphSet:
    """Draw or read a set of glyphs.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: An .npz, a contact sheet (.png), its columns (.csv), or a folder for PNGs.
        folders_by: A sub-folder for each value of this column.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def reproduce(experiment: str, source: str | PathLike[str] | None = None, *, out: str | PathLike[str] | None = None, font: str | PathLike[str] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Outcome:
    """Run an experiment of the five sources, and say whether its findings held.

    Args:
        experiment: One of nmf-atoms, nmf-as-printed, nmf-standard, nmf-stacking, nmf-encoding, nmf-message, kanji-variance, kanji-new, hash-public-pixels, hash-loose, hash-crop, hash-distance, hash-size, urdu-perplexity, urdu-numerals-joined, urdu-letters-joined, urdu-numerals-fused, urdu-letters-fused, urdu-numerals-8-folds, urdu-numerals-10-folds, urdu-groups-8-folds, urdu-groups-10-folds, similar-thai, similar-lanna.
        source: Your own data: a text file, a folder of images or an .npz. Default: our stand-in.
        out: A folder for findings.csv, and the experiment's tables and figures.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def review(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Suspects:
    """Rank labelled glyphs by how likely their label is wrong, and suggest the right one.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A CSV file of row, item, label, suggested and score.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def robustness(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, figures: tuple[Literal[8, 9, 10, 11], ...] = (), hash_function: Callable[..., Any] | str | None = None, attacks: str = 'standard', scene: Literal['plain', 'framed', 'halves', 'pages', 'captions'] = 'plain', seed: int = 0, key_count: int = 5, key: str = 'glyphstudio', bits: bool = False, radius: int = 100, blocks: int = 10, block_size: int = 100, first_rank: int = 1, second_rank: int = 1, length: int = 64, key2: str | None = None, key3: str | None = None, as_glyphs: bool = False, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Robustness:
    """Measure how the hashes bear rotation and other attacks.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A folder for the tables and charts.
        figures: Also draw these figures of the paper.
        hash_function: Also measure your own function of a grey picture, or the one named as module:function.
        attacks: Separated by commas; + makes a chain. standard is a set of 18, and deep has deep crops and a mirror. The kinds, each with an amount: rotate-loose 16, rotate-crop 16, jpeg 30, noise 10, blur 2, scale 0.5, gamma 0.7, crop 10, corner-crop 10, shift 3, mirror 0.
        scene: First give the pictures something in common: a white frame, a light and a dark half, the layout of a page of text, or the first picture as a template under many captions.
        seed: Of the added noise.
        key_count: How many keys each figure averages.
        key: Any text. Only hashes with the same key can be compared.
        bits: Keep the central disc alone, in 32 bytes. It misses deep crops, and takes strangers in one frame for the same.
        radius: Restricted blocks lie within this circle, in a picture resized to 256 px.
        blocks: The paper's p.
        block_size: The paper's m.
        first_rank: The paper's r₁.
        second_rank: The paper's r₂.
        length: The paper's M.
        key2: The paper's k₂. Default: the key.
        key3: The paper's k₃. Default: the key.
        as_glyphs: Turn images into bright ink in equal cells, as the other commands do. Otherwise they are hashed as they are.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def run(project: str | PathLike[str], *, out: str | PathLike[str] | None = None, recompute: bool = False, force: bool = False, report: Report | None = None) -> Written:
    """Write a saved project's tables and figures, without a window.

    Args:
        project: A .gstudio file.
        out: A folder, which gets one for each stage.
        recompute: Compute stored results afresh. Slides stay as dealt.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def scan(*files: str | PathLike[str] | Sequence[str | PathLike[str]], out: str | PathLike[str] | None = None, rows: int | None = None, columns: int | None = None, labels: str | PathLike[str] | None = None, text: str | None = None, right_to_left: bool = False, label_by: Optional[Literal['box', 'row', 'column']] = None, turn: Optional[Literal[0, 90, 180, 270]] = None, writer_by: Literal['form', 'page', 'file', 'folder'] = 'form', centre: bool = False, keep_colours: bool = False, skip_empty: bool = False, size: int | None = None, encoding: str = 'utf-8', exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, force: bool = False, report: Report | None = None) -> Scanned:
    """Cut the glyphs from filled-in forms. A page that cannot be read is named in the notes.

    Args:
        files: Images, TIFFs or PDFs of forms, or folders of them.
        out: An .npz, a contact sheet (.png), its columns (.csv), or a folder for PNGs.
        rows: Rows of boxes on someone else's form.
        columns: Boxes in each of its rows.
        labels: What its boxes hold, in order: a built-in set, a text file or a CSV.
        text: What its boxes hold, typed in place of --labels.
        right_to_left: Its rows start at the right.
        label_by: Whether each box, row or column has a label. Default: whichever there are as many of.
        turn: Degrees clockwise that set its scans upright. Default: found from the writing.
        writer_by: What one person wrote: a form with all its pages, a page, a file or a folder.
        centre: Fill each cell with its glyph, rather than keep its place and size in the box.
        keep_colours: Keep marks in colours other than that of the sheet's pen.
        skip_empty: Leave out the boxes with no writing.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        encoding: Of a text file with no byte-order mark, such as gbk.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def segment(*files: str | PathLike[str] | Sequence[str | PathLike[str]], out: str | PathLike[str] | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', size: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, read: bool = False, strictness: float = 0.5, among: str | None = None, force: bool = False, report: Report | None = None) -> Segmented:
    """Cut pages without boxes into characters, in reading order.

    Args:
        files: Images, TIFFs or PDFs of pages, or folders of them.
        out: An .npz, the counts (.csv), the text (.txt), a contact sheet (.png), or a folder.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        read: Group the glyphs, and label each group from print. A .csv or .txt does so anyway.
        strictness: Higher gives smaller groups, with fewer strangers in them.
        among: A built-in set such as big5, or any characters that a font has. Default: all the sets.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def share(message: str | None = None, *, out: str | PathLike[str] | None = None, class_: str | PathLike[str] | None = None, save: str | PathLike[str] | None = None, project: str | PathLike[str] | None = None, set: str | None = None, attack: tuple[int, ...] = (), encoding: str = 'utf-8', font: str | PathLike[str] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, image: str | PathLike[str] | None = None, qr: str | None = None, hunt: bool = False, scheme: Literal['sealed', 'parts', 'disguised'] = 'sealed', holders: int = 2, needed: int = 2, rule: str | None = None, look: Literal['light', 'textbook'] = 'light', tolerance: float = 0.5, cover: tuple[str, ...] = (), pieces: Literal['cut', 'atoms'] = 'cut', dictionary: str | PathLike[str] | None = None, keep_parts: bool = False, groups: int | None = None, slide: Literal['sheet', 'half', 'quarter', 'sixth', 'eighth'] = 'sheet', cell: float | None = None, weight: float = 1, tone: Optional[Literal['threshold', 'halftone']] = None, crop: tuple[float, float, float, float] = (0, 0, 100, 100), brightness: int = 0, paper: Literal['A4', 'Letter'] = 'A4', format: Literal['pdf', 'svg', 'png', 'html'] = 'pdf', base_on_paper: bool = False, combined: bool = False, answer_key: bool = False, handout: bool = False, calibration: bool = False, pupil_language: str | None = None, only: int | None = None, group: int | None = None, holder: str | None = None, force: bool = False, report: Report | None = None) -> Shares:
    """Deal a secret to transparencies that show it when stacked.

    Args:
        message: The secret. Default: standard input, which stays out of the shell's history.
        out: A folder for slide-1.pdf and so on.
        class_: A CSV or a spreadsheet with the columns group, holder and message: a set for each group. With a project, it brings the list up to date and keeps the slides.
        save: Keep the slides, and the secret, in a .gstudio project.
        project: Print a saved project's slides again, exactly.
        set: With a project: print the set that has this code, old or new.
        attack: Try to read page 1 from this slide. Repeat it to stack several.
        encoding: The encoding of standard input, or of a class list.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        image: A picture to share, in place of text.
        qr: A text or a link that the stack shows as a QR code, in place of letters.
        hunt: Each group's message is a clue to post on paper, and one key film opens them all.
        scheme: sealed: too few slides hold no information. parts: a puzzle whose pieces are visible. disguised: sealed, and each slide shows a cover of its own.
        holders: How many slides a set has.
        needed: How many slides show the secret.
        rule: Who may see the secret, as in: Teacher and 2 of (Ann, Ben, Chen). Each name gets a slide.
        look: light: light letters on black, which bear being out of line. textbook: dark letters on grey, which take less toner but must line up exactly.
        tolerance: How exactly the slides can be lined up, in millimetres: the calibration page finds it. A larger value gives larger cells and wider guard bands, so a slide holds less.
        cover: What a disguised slide shows alone: a word, or a picture file. Give one for each slide.
        pieces: cut: each character's own ink. atoms: the dictionary's atoms, as in the paper.
        dictionary: For parts: a file that learn wrote. Default: the bundled dictionary.
        keep_parts: Keep components whole, even if one holder then gets more ink than another.
        groups: How many sets to deal, each afresh. Default: one for each message.
        slide: Smaller slides save film, and hold less.
        cell: The side of a cell in millimetres. Default: as the tolerance asks.
        weight: How much the strokes of an outline font are thickened. Use 0 for a bold font.
        tone: threshold suits drawings, and halftone photographs. Default: chosen for the picture.
        crop: The part of the picture to keep: left, top, right and bottom, in percent.
        brightness: Lighten or darken the picture.
        paper: Slides are the same size on either.
        format: A web page needs no printer. A PNG is the share area alone: 1-bit, one pixel a cell, black for toner.
        base_on_paper: Save film: the bottom slide of a stack need not be clear.
        combined: One print job, in place of a file for each holder. Whoever has it has the secret.
        answer_key: Also write answer-key.pdf.
        handout: Also write handout.pdf, a page for the class.
        calibration: Also write calibration.pdf, which tests the printer and the film.
        pupil_language: Of the lesson, the handout, captions and web pages: en, zh-Hans, zh-Hant, ja, th, or a .po file of your own wording. Default: the system's.
        only: Print this slide alone.
        group: Print this group's slides alone.
        holder: Print the slide of this name alone.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def stack(*files: str | PathLike[str] | Sequence[str | PathLike[str]], out: str | PathLike[str] | None = None, page: int = 1, dpi: float = 254, force: bool = False, report: Report | None = None) -> Stack:
    """Lay slides over each other.

    Args:
        files: Slides, as PDF, PNG, SVG or HTML.
        out: A PNG.
        page: Which page of each file to stack.
        dpi: Dots per inch, for PDFs.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """

def sweep(command: str, *sources: str | PathLike[str], out: str | PathLike[str] | None = None, grid: Mapping[str, Sequence[Any]] | None = None, seeds: int | None = None, jobs: int | None = None, scheduler: str | None = None, force: bool = False, report: Report | None = None, **options: Any) -> Sweep:
    """Run a command at every combination of some settings and seeds, into one table.

    Args:
        command: Any but share, stack, run, reproduce and sweep.
        sources: The command's SOURCE.
        out: A folder for summary.csv and runs.csv. It keeps finished runs, so the same call resumes.
        grid: A flag of the command and its values, as rank=8,16,auto. Repeatable. In Python, a dict.
        seeds: Repeat each run with this many seeds, from 0.
        jobs: Runs at once. Default: one a core.
        scheduler: The address of a Dask cluster.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
        options: Settings that go to every run.
    """

def train(source: _Source | Sequence[str | PathLike[str] | GlyphSet] = None, *, out: str | PathLike[str] | None = None, method: Literal['gradient', 'cnn', 'combined', 'look-alike', 'random-regions', 'hog', 'tsne', 'pca', 'autoencoder'] = 'gradient', by: Literal['class', 'group'] = 'class', classifier: Literal['svm', 'network', 'neighbours'] = 'svm', features: Literal['fused', 'pixels', 'best'] = 'fused', copies: int | None = None, epochs: int | None = None, seed: int = 0, sets: str | None = None, regions: int = 2, region_size: int = 12, sparsity: float = 0.1, fusion: float = 0.1, font: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None, face: str | None = None, axes: dict[str, float] = {}, language: Optional[Literal['zh-Hans', 'zh-Hant', 'ja', 'ko']] = None, size: int | None = None, margin: float = 0.02, threshold: int | None = None, exclude: tuple[int, ...] = (), relabel: dict[int, str] = {}, text: str | None = None, script: str | None = None, encoding: str = 'utf-8', skip_missing: bool = False, synthetic_writers: int = 0, files: tuple[str, ...] | None = None, rows: tuple[int, ...] | None = None, scans: bool = False, sheets: dict[str, Any] = {}, pages: bool | None = None, lines: Literal['auto', 'columns', 'rows', 'columns-ltr', 'rows-rtl'] = 'auto', also: tuple[str, ...] = (), also_font: tuple[str, ...] = (), columns: str | PathLike[str] | None = None, label_column: str | None = None, own_features: str | PathLike[str] | None = None, where: str | None = None, force: bool = False, report: Report | None = None) -> Trained:
    """Train a recogniser on labelled glyphs.

    Args:
        source: A built-in set, a text, a table, an image, a folder, an archive or arrays. Several are joined. Default: demo.
        out: A model file (.npz).
        method: gradient is quick and accurate, and combined averages it with cnn. look-alike is the method of Inkeaw et al., with random-regions and hog as its controls. cnn, tsne, pca and autoencoder are those of Husnain et al.
        by: Name each character, or only its set of look-alikes.
        classifier: What classifies HOG features.
        features: What the map is made from. fused is the paper's mix of pixels and structure.
        copies: Of each glyph, to learn from. Default: up to 15, and none for a large set. Glyphs from a font get the help of the bundled reader, unless this is set.
        epochs: Passes of the CNN over the glyphs. Default: from 6 for a large set to 60 for a small one.
        seed: The same seed gives the same result.
        sets: As in “กถภ ขฃ” or “baa, paa; seen, sheen”, or “found” to find them from the data. Default: the built-in sets for Thai, Tai Tham and Urdu, or else found ones.
        regions: How many regions each set gets.
        region_size: The side of a region, of 32.
        sparsity: The L1 penalty, as a share of the least that leaves a map empty.
        fusion: The penalty on differences between neighbouring pixels, on the same scale.
        font: A font file, or the name of an installed font. Default: the bundled fonts.
        face: The name or number of a face in a font collection.
        axes: Axes of a variable font, as --axes.wght 700.
        language: Whose forms of Chinese characters to draw. Default: those of the face or the set.
        size: The side of a glyph in pixels. Default: 100, or the images' own size.
        margin: Blank border, as a share of the side.
        threshold: Make glyphs black and white: ink is this level and above. Default: keep grey edges.
        exclude: Leave out these rows, counted from 0.
        relabel: New labels for some rows, as --relabel.12 A.
        text: Characters to draw, in place of a source.
        script: Keep one Unicode script of a text, such as Han.
        encoding: Of a text file with no byte-order mark, such as gbk.
        skip_missing: Leave out what the font lacks, rather than stop.
        synthetic_writers: Turn the glyphs into synthetic handwriting, by this many imagined writers.
        files: Read only these files of a folder.
        rows: Keep only these rows, counted from 0.
        scans: The source is filled-in forms: cut the glyphs from their boxes.
        sheets: Options of the scan command, as --sheets.rows 10.
        pages: The source is pages of text: cut them into characters. Default: if it looks so.
        lines: Of pages. Columns are read from the right, and rows from the left, but for -ltr and -rtl.
        also: Sources to join to the first.
        also_font: Fonts to draw the characters in too.
        columns: A CSV or spreadsheet, joined by file name or label. Default: any in or beside the source.
        label_column: The column that holds the labels.
        own_features: An .npy, .npz or table with a row of numbers for each glyph, to map or evaluate.
        where: Keep the glyphs that meet a condition, such as: age > 30.
        force: Also replace an input, a read-only file or a project with made things.
        report: Called with the fraction done. Raise to stop.
    """
