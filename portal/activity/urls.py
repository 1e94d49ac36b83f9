from django.urls import path

from portal.activity.views import dismissals, history, media, reactions

urlpatterns = [
    path("profile/history/", history.history, name="history"),
    path("profile/dismissed/", dismissals.dismissals, name="dismissals"),
    path("saved/", reactions.saved, name="saved"),
    path("objects/<int:object_id>/react/", reactions.react, name="react"),
    path("objects/<int:object_id>/mark/", reactions.mark, name="mark"),
    path("objects/<int:object_id>/open/", media.open_object, name="open"),
    path("objects/<int:object_id>/file/", media.file, name="file"),
    path("objects/<int:object_id>/pages/<int:number>/", media.document_page, name="document-page"),
    path("objects/<int:object_id>/captions/<slug:language>/", media.captions, name="captions"),
    path("objects/<int:object_id>/progress/", media.progress, name="progress"),
]
