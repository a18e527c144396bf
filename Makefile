# Each target is a command of `python -m publish`, whose --help says what it does.
PYTHON ?= python3
PORT ?= 8000
PLAIN := book checker workbook lab course slides pdf site test edit lint \
	check-site check-pdf check-course bench

.PHONY: $(PLAIN) serve outputs

$(PLAIN):
	$(PYTHON) -m publish $@

serve:
	$(PYTHON) -m publish serve --port $(PORT)

outputs:
	$(PYTHON) -m publish outputs $(NOTEBOOK)
