"""One folder for each feature, with its controls, pages and words. None of them knows Discord."""
