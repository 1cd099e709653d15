"""The squares of a corner code, for the card that prints it and the reader that looks for it."""

import zxingcpp


def modules(digits: str) -> list[list[bool]]:
    """Row by row from the top. True is black."""
    code = zxingcpp.create_barcode(digits, zxingcpp.BarcodeFormat.DataMatrix)
    image = zxingcpp.write_barcode_to_image(code, add_quiet_zones=False)
    rows: list[list[int]] = memoryview(image).tolist()  # type: ignore[arg-type,assignment]
    return [[value == 0 for value in row] for row in rows]
