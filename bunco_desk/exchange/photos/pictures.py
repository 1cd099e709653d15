"""A photo or a scan is opened as grey pictures, if it is within the limits."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.photos.file_type import HEIC, PDF

MAX_PIXELS = 64_500_000  # what phones call 64 megapixels is a little more
MAX_BYTES, MAX_PAGES = 100 * 1024 * 1024, 300
_ENOUGH = 20_000_000  # pixels. A larger picture is read at half its size.
_PAGE = 2200  # pixels down a scanned page
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF")
_DAMAGED = "The picture is damaged, or was not all copied. Send it again, as a JPEG."
_NO_HEIC = (
    "This is a HEIC photo, which this computer cannot read. Email it to yourself from the "
    "iPhone, which sends a JPEG, or choose Settings, Camera, Formats, Most Compatible and take "
    "it again."
)


def pictures(source: Path | bytes) -> Iterator[tuple[Image.Image, int]]:
    """Yield each of a file's pictures, with how many the file has."""
    content = source if isinstance(source, bytes) else _content(source)
    if PDF.match(content[:32]):
        yield from _pages(content)
    elif HEIC.match(content):
        yield _heic(content), 1
    else:
        yield from _frames(content)


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"The file is larger than the limit of {MAX_BYTES // 1024**2} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.") from None
    if not content:
        raise Refusal("The file is empty.")
    return content


def _too_large() -> Refusal:
    return Refusal(
        f"The picture is larger than the limit of {MAX_PIXELS // 10**6} megapixels "
        f"({MAX_PIXELS:,} pixels). Take it at the camera's usual size."
    )


def _check_pages(number: int) -> None:
    if number > MAX_PAGES:
        raise Refusal(f"The file has more than the limit of {MAX_PAGES} pages.")


def _frames(content: bytes) -> Iterator[tuple[Image.Image, int]]:
    """Yield a TIFF's pages, or else one frame: a phone's others are previews and depth maps."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes and camera notes
            picture = Image.open(BytesIO(content), formats=_FORMATS)
            number = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        _check_pages(number)
        for page in range(number):
            picture.seek(page)
            yield _grey(picture), number
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise Refusal(
            "This is not a picture that can be read, or it is damaged. Send it as a JPEG or a PNG."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        raise Refusal(_DAMAGED) from None


def _grey(picture: Image.Image) -> Image.Image:
    if picture.width * picture.height > MAX_PIXELS:
        raise _too_large()
    by = 2 if picture.width * picture.height > _ENOUGH else 1
    picture.draft("L", (max(1, picture.width // by), max(1, picture.height // by)))
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda value: value * (1 / 257))
    with warnings.catch_warnings(action="ignore"):
        grey = picture.convert("L")
    if picture.mode in ("RGBA", "LA"):  # what is clear is paper
        grey = Image.composite(grey, Image.new("L", grey.size, 255), picture.getchannel("A"))
    return grey.reduce(2) if grey.width * grey.height > _ENOUGH else grey


def _heic(content: bytes) -> Image.Image:
    from bunco_desk.artwork import grey_pixels

    size, pixels = grey_pixels(content, MAX_PIXELS)
    if size[0] * size[1] > MAX_PIXELS:
        raise _too_large()
    if not pixels:
        raise Refusal(_NO_HEIC)
    return _grey(Image.frombytes("L", size, pixels, "raw", "L", len(pixels) // size[1]))


def _pages(content: bytes) -> Iterator[tuple[Image.Image, int]]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            _check_pages(len(document))
            for page in document:
                with closing(page):
                    images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                    sizes = [image.get_px_size() for image in images]
                    if any(wide * high > MAX_PIXELS for wide, high in sizes):
                        raise _too_large()
                    side = min(4100, max([_PAGE, *map(max, sizes)]))  # a phone may have made it
                    drawn = page.render(side / max(*page.get_size(), 1), grayscale=True)
                    yield drawn.to_pil().convert("L").copy(), len(document)
    except (pypdfium2.PdfiumError, ValueError):
        raise Refusal("The PDF is damaged, or has a password. Scan the cards again.") from None
