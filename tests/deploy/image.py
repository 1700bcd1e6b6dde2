"""Builds deploy/Dockerfile and runs its image with no container engine and no registry.

It needs root, buildah, bubblewrap and debootstrap, on a machine with Debian's packages.
"""

import json
import re
import shutil
import subprocess
import sys

from tests.deploy.manifests import ROOT

DOCKERFILE = ROOT / "deploy" / "Dockerfile"
#: The release of Debian whose Python is the base image's.
SUITE = "bookworm"
PACKAGES = "ca-certificates,netbase,tzdata,python-is-python3,python3-venv,python3-dev"


def output(*command):
    return subprocess.check_output(["nice", *map(str, command)], text=True).strip()


def make_stand_in(root):
    """Installs Debian and its Python in `root`, with this machine's mirror and registries."""
    mirrors = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    assert mirrors, "apt knows no mirror of Debian: run apt-get update"
    output("debootstrap", "--variant=minbase", f"--include={PACKAGES}", SUITE, root, mirrors[0])
    listed = output(sys.executable, "-m", "pip", "config", "list")
    # The environment's settings are listed first, and win.
    found = re.findall(r"^[\w:]+\.(index-url|trusted-host|cert)='(.*)'$", listed, re.MULTILINE)
    pip = dict(reversed(found))
    if "cert" in pip:
        shutil.copy(pip["cert"], root / "etc" / "pip.crt")
        pip["cert"] = "/etc/pip.crt"
    lines = ["[global]", *(f"{name} = {value}" for name, value in pip.items())]
    (root / "etc" / "pip.conf").write_text("\n".join(lines))
    npm = [f"registry={output('npm', 'config', 'get', 'registry')}"]
    if (authorities := output("npm", "config", "get", "cafile")) != "null":
        shutil.copy(authorities, root / "etc" / "npm.crt")
        npm.append("cafile=/etc/npm.crt")
    (root / "root" / ".npmrc").write_text("\n".join(npm))


def build(folder):
    """Builds the image in `folder`, which every user must be able to enter, and returns it."""

    def buildah(*arguments):
        store = ["--root", folder / "store", "--runroot", folder / "run", "--storage-driver", "vfs"]
        return output("buildah", *store, *arguments)

    [base] = set(re.findall(r"^FROM (\S+)", DOCKERFILE.read_text(), re.MULTILINE))
    make_stand_in(folder / "stand-in")
    empty = buildah("from", "scratch")
    buildah("add", empty, folder / "stand-in", "/")
    buildah("commit", "--rm", empty, base)
    options = ["--isolation", "chroot", "--pull-never", "--output", folder / "root"]
    print(buildah("bud", *options, "-f", DOCKERFILE, "-t", "tachiai", ROOT))
    (folder / "root").chmod(0o755)  # buildah makes it private, and it becomes the pods' "/".
    described = json.loads(buildah("inspect", "--type", "image", "tachiai"))
    return Image(folder / "root", described["OCIv1"]["config"])


class Image:
    """A `LocalCluster`'s runtime: each command is process 1 of a sandbox on the image's files."""

    def __init__(self, root, config):
        self.root, self.config, self.entrypoint = root, config, config["Entrypoint"]
        self.user, self.group = map(int, config["User"].split(":"))

    def prepare(self, command, env, container, tmp):
        """Returns the command line and the options of `Popen`. Only a volume can be written."""
        assert container["securityContext"]["readOnlyRootFilesystem"]
        sandbox = [shutil.which("bwrap"), "--unshare-pid", "--unshare-ipc", "--as-pid-1"]
        sandbox += ["--ro-bind", self.root, "/", "--proc", "/proc", "--dev", "/dev"]
        for mount in container.get("volumeMounts", []):
            volume = tmp / mount["name"]
            volume.mkdir(exist_ok=True)
            volume.chmod(0o777)
            sandbox += ["--bind", volume, mount["mountPath"]]
        own = dict(variable.split("=", 1) for variable in self.config["Env"])
        # An engine takes HOME from the image's list of users.
        users = (self.root / "etc" / "passwd").read_text()
        [own["HOME"]] = re.findall(rf"(?m)^\w+:x:{self.user}:\d+:[^:]*:([^:]+)", users)
        options = {"env": own | env, "user": self.user, "group": self.group, "extra_groups": []}
        return [*sandbox, "--chdir", self.config["WorkingDir"], *command], options
