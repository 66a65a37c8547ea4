import subprocess

from tests.support.processes import HOST, program


def tls_settings(folder):
    """A self-signed certificate for loopback, and the redis.conf settings that use it."""
    folder.mkdir(parents=True, exist_ok=True)
    certificate, key = folder / "tls.crt", folder / "tls.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    files = ("-out", certificate, "-keyout", key)
    subprocess.run(
        [program("openssl"), *request.split(), "-addext", f"subjectAltName=IP:{HOST}", *files],
        check=True,
        capture_output=True,
    )
    return certificate, {
        "tls_cert_file": certificate,
        "tls_key_file": key,
        "tls_ca_cert_file": certificate,
        "tls_auth_clients": "no",
    }
