from tests.system.installation import Installation


def test_an_erased_name_is_in_no_file_after_the_next_rebuild(tmp_path):
    (installation := Installation(tmp_path)).fill()

    def holders():
        files = (path for path in (tmp_path / "home").rglob("*") if path.is_file())
        return [path.name for path in files if b"Quuxberg" in path.read_bytes()]

    with installation.serving("serve") as server:
        installation.output("create_user", "z", "--name", "Quuxberg")
        with server.client(installation.output("create_token", "z")) as client:
            installation.output("rebuild")
            assert client.get("/api/v1/me/").status_code == 200
            assert holders()
            assert client.post("/api/v1/me/erasure/", json={"username": "z"}).status_code == 204
        installation.output("rebuild")
        assert holders() == []
