import warnings

# AsyncSSH imports algorithms that its cryptography library calls outdated; none is used here.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
