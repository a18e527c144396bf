"""A lecturer's side of the book: lectures, problems, papers, quizzes and marking."""
