"""What a class needs round the chapters: the checker, the source viewer and `lsq-course`."""
