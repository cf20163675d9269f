#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
source_folder=$(cd "$(dirname "$0")" && pwd)

apt-get update
apt-get install -y --no-install-recommends ca-certificates libseccomp2 python3 python3-venv
python=python3
if python3 -c 'import sys; sys.exit(sys.version_info >= (3, 11))'; then  # Ubuntu 22.04
    apt-get install -y --no-install-recommends python3.11 python3.11-venv
    python=python3.11
fi

"$python" -m venv /opt/brewgrade
/opt/brewgrade/bin/python -m pip install --no-cache-dir -r "$source_folder/requirements.txt"

# If the solution does not earn full marks here, the build fails before any student can be graded.
PYTHONPATH=$source_folder /opt/brewgrade/bin/python -P -m brewgrade.gradescope \
    "$(dirname "$source_folder")" --self-test
