"""All that runs in the child, beside a submission. It holds no test and sets no score."""
