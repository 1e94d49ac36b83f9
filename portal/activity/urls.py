from django.urls import path

from portal.activity.views import history as records
from portal.activity.views import media, reactions
from portal.assessment.views import taking as quizzes
from portal.profiles.views import profile

urlpatterns = [
    path("accounts/login/", profile.SignIn.as_view(), name="login"),
    path("welcome/", profile.welcome, name="welcome"),
    path("profile/", profile.profile, name="profile"),
    path("profile/style/", profile.style, name="style"),
    path("profile/style/questions/", profile.questionnaire, name="questionnaire"),
    path("profile/devices/", records.devices, name="devices"),
    path("profile/devices/<int:device_id>/", records.edit_device, name="edit-device"),
    path("profile/history/", records.history, name="history"),
    path("profile/dismissed/", records.dismissals, name="dismissals"),
    path("saved/", reactions.saved, name="saved"),
    path("objects/<int:object_id>/react/", reactions.react, name="react"),
    path("objects/<int:object_id>/mark/", reactions.mark, name="mark"),
    path("objects/<int:object_id>/open/", media.open_object, name="open"),
    path("objects/<int:object_id>/file/", media.file, name="file"),
    path("objects/<int:object_id>/pages/<int:number>/", media.document_page, name="document-page"),
    path("objects/<int:object_id>/captions/<slug:language>/", media.captions, name="captions"),
    path("objects/<int:object_id>/progress/", media.progress, name="progress"),
    path("courses/<int:course_id>/quizzes/<int:quiz_id>/", quizzes.take_quiz, name="quiz"),
    path(
        "courses/<int:course_id>/quizzes/<int:quiz_id>/result/",
        quizzes.quiz_result,
        name="quiz-result",
    ),
]
