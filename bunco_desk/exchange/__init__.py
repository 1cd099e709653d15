"""Files in and out: the night file, spreadsheets and the workbook."""
