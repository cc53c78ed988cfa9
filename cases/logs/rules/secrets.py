"""The shapes of secrets and personal details in logs."""

import re
from dataclasses import dataclass
from functools import cached_property

MASK = "***"


@dataclass(frozen=True)
class Shape:
    kind: str
    cue: str
    """Has the scan stop near the secret. Case never matters."""
    pattern: str
    """The group that matches is the secret; a match without one is passed over."""
    example: str
    """Its secret holds `s3cr3t`, in either case."""
    replacement: str = MASK
    reach: int = 0
    """How far past its own line the secret can go."""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.ASCII | re.MULTILINE)


def _token(cue: str, pattern: str, example: str) -> Shape:
    return Shape("token", cue, rf"(?:\b|(?<=\dm)|(?<=\\n))({pattern})", example)


_TAIL = "s3cr3t" * 6
_NAME = (
    r"(?=(?i:[acelmpst][aceinopruw]))"  # how all of them begin: most places fail here, quickly
    r"(?i:pass(?:word|wd|phrase)|(?<=[_-])(?:pass|pwd|auth|pat)|secret(?:_key_base)?|credentials?"
    r"|(?:api|access|secret|private|account|signing|encryption|license|master)[_-]?key"
    r"|(?<![eb]os_)(?<!pad_)(?<!unk_)(?<!sep_)(?<!cls_)(?<!mask_)(?<!ted )(?<!lid )token)"
)
_NAME_CUE = "(pass|word|wd|phrase|auth|pat|secret|base|credentials?|key|token)"
# Variables, placeholders and constants keep nothing secret, and may be what an error is about.
_NOT_A_VALUE = r"(?![$<{%*\[(=&-]|(?i:none|null|nil|true|false|undefined|yes|no|read|write)\b)"
_QUOTED = rf"""\\?"{_NOT_A_VALUE}([^"\\\n]{{1,4000}}+)|'{_NOT_A_VALUE}([^'\n]{{1,4000}}+)"""
_BARE = rf"""{_NOT_A_VALUE}([^\s"'`\x1b]{{1,4000}}+)"""
# In a traceback's source, as in `login(token=args.token)`.
_NOT_CODE = r"(?![A-Za-z_.]{1,80}+[(\[),])"
_NOT_A_WORD = (
    r"(?!(?:is|or|and|to|was|must|flag|option|argument|requires?|needs|via|[A-Z_]++)(?![^\s\].,]))"
)
# Accounts of images and runners: no one's name, and often a clue to the failure.
_NOBODY = "Shared|circleci|conda|jenkins|jovyan|linuxbrew|node|runner|travis|ubuntu|vscode"

SHAPES = [
    Shape(
        "private_key",
        "PRIVATE KEY",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"((?:[^-]|-(?!----)){1,16000}+(?=-----END)"
        r"|(?:[^\n]{0,2}\s[^\n]{0,60}?[A-Za-z0-9+/=]{40,100}+){1,200}+)",
        f"-----BEGIN RSA PRIVATE KEY-----\n{_TAIL}\ns3cr3t==\n-----END RSA PRIVATE KEY-----",
        reach=20_000,
    ),
    _token("gh[pousr]_|github_pat_", r"(?:gh[pousr]|github_pat)_\w{20,}+", f"ghp_{_TAIL}"),
    _token("gl(pat|rt|dt|ptt|cbt)-", r"gl(?:pat|rt|dt|ptt|cbt)-[\w.-]{16,}+", f"glpat-{_TAIL}"),
    _token("A[KS]IA", r"A[KS]IA[A-Z0-9]{16}\b", "AKIAS3CR3TS3CR3T0000"),
    _token(r"AIza|ya29\.|GOCSPX-", r"(?:AIza|ya29\.|GOCSPX-)[\w-]{24,}+", f"AIza{_TAIL}"),
    _token("xox[a-z]-|xapp-", r"(?:xox[a-z]|xapp)-[\w-]{10,}+", f"xoxb-{_TAIL}"),
    _token(
        r"sk-\w", r"sk-(?:(?:ant|proj|or|svcacct)-[\w-]{20,}+|[A-Za-z0-9]{20,}+)", f"sk-{_TAIL}"
    ),
    _token("k_live_|k_test_|whsec_", r"(?:[sr]k_(?:live|test)|whsec)_\w{16,}+", f"sk_live_{_TAIL}"),
    _token(
        "hf_|npm_|gsk_|dop_v1_|shpat_",
        r"(?:hf|npm|gsk|dop_v1|shpat)_[A-Za-z0-9]{30,}+",
        f"hf_{_TAIL}",
    ),
    _token(
        r"pypi-Ag|dckr_pat_|hvs\.", r"(?:pypi-Ag|dckr_pat_|hvs\.)[\w-]{20,}+", f"pypi-Ag{_TAIL}"
    ),
    _token(r"SG\.", r"SG\.[\w-]{20,30}+\.[\w-]{30,}+", f"SG.{_TAIL[:22]}.{_TAIL}"),
    Shape(
        "token",
        "eyJ",
        r"(eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+)|eyJ[\w-]*+",
        f"eyJ{_TAIL}.eyJ{_TAIL}.{_TAIL}",
    ),
    Shape(
        "token",
        r"slack\.com/services|/api/webhooks/",
        r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,}+)",
        f"https://hooks.slack.com/services/T0/B0/{_TAIL}",
    ),
    Shape(
        "token",
        "[?&;](sig|key|code|[a-z-]*signature)=",
        r"(?i)[?&;](?:sig|key|code|[a-z-]{0,10}signature)=([\w%+/=.-]{16,}+)",
        f"GET https://files.example/a?se=2025&sig={_TAIL}",
    ),
    Shape(
        "password",
        "@",
        r"""://[^\s/:@]{0,200}+:(?![$<{])([^\s/"']{1,500})@|://([\w-]{20,200}+)@""",
        "postgres://app:s3cr3t@db/app",
    ),
    Shape(
        "authorization",
        "authorization|bearer ",
        r"""(?i)authorization\\?["']?[:=] ?\\?["']?"""
        r"(?:(?:basic|bearer|token|digest|negotiate) ([\w+/=.~-]{4,}+)"
        r"|(?=[a-z]{0,40}+\d)([\w+/=.~-]{12,}+))|bearer (?=[a-z]{0,40}+[\d._-])([\w+/=.~-]{12,}+)",
        "Authorization: Basic s3cr3t==",
    ),
    Shape(
        "authorization",
        "cookie: ",
        r"(?i)cookie: [\w.-]{1,80}+=([^\r\n\"']{1,4000}+)",
        "Cookie: session=s3cr3t",
    ),
    Shape(
        "password",
        rf"""{_NAME_CUE}\\?["']? ?[:=]""",
        rf"""{_NAME}(?:\\?["']? ?[:=]>? ?(?:{_QUOTED})|={_NOT_CODE}{_BARE}"""
        # After a colon or a spaced sign a sentence may follow, so the value must end the line.
        rf"|(?:: | = ){_NOT_CODE}(?!(?i:required|missing|invalid|expired|denied)\b){_BARE}[ \r]*$)",
        "DB_PASSWORD=s3cr3t",
    ),
    Shape(
        "password",
        f"{_NAME_CUE} ",
        rf"--[a-z-]{{0,30}}?{_NAME} (?:{_QUOTED}|{_NOT_A_WORD}{_BARE})",
        "deploy --api-key s3cr3t --force",
    ),
    Shape(
        "password",
        " -p| -u | --user ",
        r"(?:(?:sshpass|(?:docker|podman) login)\b[^\n]{0,100}? -p ?"
        r"|mysql\w{0,9} (?:[^\n]{0,100}? )?-p"
        rf"|curl (?:[^\n]{{0,200}}? )?(?:-u|--user) [\"']?[^\s:]{{1,100}}+:)(?:{_QUOTED}|{_BARE})",
        "docker login -u ci -p s3cr3t",
    ),
    Shape(
        "email",
        r"\w@[a-z]",
        # Not a URL's password@host, git@host, a package@version or a systemd unit.
        r"://[^\s/]{0,700}+|(?<![\w.+%/-])(?!git@)([\w.+%-]{1,64}+@(?:[A-Za-z][\w-]{0,62}+\.){1,8}"
        r"(?!(?:service|socket|timer|js|ts|json|so|py|txt|md|x)\b)[A-Za-z]{2,24}+)(?![\w@-]|\.\w)",
        "Author: <s3cr3t@mail.example>",
        replacement="user@example.com",
    ),
    Shape(
        "user_name",
        r"/home/|users[\\/]",
        rf"(?:/home/|/Users/)(?!(?:{_NOBODY})(?![\w.-]))"
        r"([^\s/\\:;,'\"`()<>\[\]{}$*\x1b.][^\s/\\:;,'\"`()<>\[\]{}\x1b]{0,63}+)"
        r"|:\\{1,2}[Uu]sers\\{1,2}+(?!Public\b)([^\\/:*?\"'<>|\r\n]{1,40}+(?=\\)|[\w.-]{1,64}+)",
        "/home/s3cr3t/app/main.py",
        replacement="user",
    ),
]
