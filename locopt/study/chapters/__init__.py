"""One module for each chapter that a study adds to a report. Each gives its `section`."""
