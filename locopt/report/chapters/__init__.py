"""One module for each chapter of a report. Each gives its `blocks`, and says only what the run measured."""
