"""Each format turns files on disk into an `Assignment`, and runs nothing."""
