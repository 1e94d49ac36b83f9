import subprocess


def make_certificates(folder, *names):
    """A private authority's `ca.pem`, and NAME.pem and NAME.key that it signs for each host."""

    def request(name, *options):
        key = ["-newkey", "rsa:2048", "-nodes", "-keyout", f"{name}.key"]
        command = ["openssl", "req", "-x509", *key, "-out", f"{name}.pem", "-subj", f"/CN={name}"]
        subprocess.run([*command, *options], cwd=folder, check=True, capture_output=True)

    request("ca", "-addext", "keyUsage=critical,keyCertSign")
    for name in names:
        extensions = [f"-addext=subjectAltName=DNS:{name}", "-addext=basicConstraints=CA:FALSE"]
        request(name, "-CA", "ca.pem", "-CAkey", "ca.key", *extensions)
