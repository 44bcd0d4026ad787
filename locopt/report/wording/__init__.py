"""The report's own words: one module a chapter, and two for what all chapters share."""
