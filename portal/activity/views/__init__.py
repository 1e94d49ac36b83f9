"""The pages where students study, react, take quizzes and describe themselves."""
