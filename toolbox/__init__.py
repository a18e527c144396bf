"""What `python -m publish` and `python -m course` both need of the machine."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
