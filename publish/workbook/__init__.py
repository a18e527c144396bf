"""The workbook and the handouts: the chapters as plain notebooks."""
