"""The second check: small matrices of fractions. It shares nothing with the proof."""
