"""The `trefoil` command."""

import sys

from trefoil import _native


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit status."""
    # `compare` starts further runs. With -P, they do not take a folder called trefoil for this package.
    return _native.run_command_line([sys.executable, "-P", "-m", "trefoil"], sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
