"""From the gradebook's raw scores, marks, adjustments and policy to the grades that count."""
