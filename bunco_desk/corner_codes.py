"""A corner code is a grid of squares, which a photo card prints and the reader looks for."""


def modules(digits: str) -> list[list[bool]]:
    """Return the code's squares row by row from the top, with True for black."""
    import zxingcpp  # here, so that a kit without photo cards does not load it

    code = zxingcpp.create_barcode(digits, zxingcpp.BarcodeFormat.DataMatrix)
    image = zxingcpp.write_barcode_to_image(code, add_quiet_zones=False)
    rows: list[list[int]] = memoryview(image).tolist()  # type: ignore[arg-type,assignment]
    return [[value == 0 for value in row] for row in rows]
