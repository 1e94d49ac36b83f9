from portal.catalogue import models

# What a teacher added stays with the school when their account is erased.
NOT_PERSONAL = [
    models.Caption,
    models.LearningObject,
    models.Prerequisite,
    models.Repository,
    models.Revision,
    models.Subject,
    models.SubjectAlias,
    models.Word,
]
