"""Mistakes on the command line, and failures of the system."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "help": (
        "See {command} --help.",
        "사용법: {command} --help",
    ),
    "unknown_command": (
        'Unknown command "{typed}". The commands are {commands:joined}.',
        '"{typed}" 명령은 없습니다. 쓸 수 있는 명령: {commands:joined}.',
    ),
    "command_first": (
        "Give a command before {typed}. The commands are {commands:joined}.",
        "{typed} 앞에 명령을 먼저 쓰세요. 쓸 수 있는 명령: {commands:joined}.",
    ),
    "unknown_option": (
        "Unknown option: {typed}.",
        "알 수 없는 옵션입니다: {typed}.",
    ),
    "nearest": (
        "Did you mean {name}?",
        "혹시 {name}인가요?",
    ),
    "no_value": (
        "{option} needs a value after it.",
        "{option} 뒤에 값을 쓰세요.",
    ),
    "missing": (
        "{option} is required.",
        "필수 인수가 빠졌습니다: {option}.",
    ),
    "not_a_choice": (
        'Invalid value "{typed}" for {option}. Choose from: {choices:quoted}.',
        '{option} 값("{typed}")이 올바르지 않습니다. 쓸 수 있는 값: {choices:quoted}.',
    ),
    "not_whole": (
        '{option} takes a whole number, not "{typed}".',
        '{option} 값은 정수여야 합니다. 입력한 값: "{typed}".',
    ),
    "not_a_number": (
        '{option} takes a number, not "{typed}".',
        '{option} 값은 숫자여야 합니다. 입력한 값: "{typed}".',
    ),
    "not_a_switch": (
        '{option} takes no value, and was given "{typed}".',
        '{option} 옵션은 값 없이 씁니다. 입력한 값: "{typed}".',
    ),
    "bad_value": (
        'Invalid value "{typed}" for {option}.',
        '{option} 값("{typed}")이 올바르지 않습니다.',
    ),
    "repeated": (
        "{option} was given more than once.",
        "{option} 옵션은 한 번만 지정할 수 있습니다.",
    ),
    "unused": (
        "Too many arguments: {typed:quoted}. Put quotes around a value that has spaces, and repeat an option for each of its values.",
        "남는 인수가 있습니다: {typed:quoted}. 공백이 있는 값은 따옴표로 감싸고, 값이 여러 개이면 옵션을 반복해서 쓰세요.",
    ),
    "unparsed": (
        "{cause}",
        "명령을 해석할 수 없습니다({cause}).",
    ),
    "memory": (
        "There is not enough memory. Set a budget with --memory, such as 2GB.",
        "메모리가 부족합니다. --memory 2GB처럼 사용할 메모리의 한도를 지정하세요.",
    ),
    "interrupted": (
        "Interrupted.",
        "중단되었습니다.",
    ),
    "output_closed": (
        "Standard output is closed. To discard it, send it to /dev/null.",
        "표준 출력이 닫혀 있습니다. 출력을 버리려면 /dev/null로 보내세요.",
    ),
    "system": (
        "{error:system_cause}.",
        "{error:system_cause}.",
    ),
    "system_at": (
        "{error:system_cause}: {path}.",
        "{error:system_cause}: {path}.",
    ),
    "two_lowers": (
        "--lower-is-positive is for all models and --lower for some. Give one.",
        "--lower-is-positive는 모든 모델에, --lower는 일부 모델에 적용됩니다. 하나만 지정하세요.",
    ),
    "guarantee_alone": (
        "--no-guarantee is about --require. Add one, or leave it out.",
        "--no-guarantee는 --require와 함께 쓰는 옵션입니다. 요구 조건을 추가하거나 이 옵션을 빼세요.",
    ),
    "forget_without_rule": (
        "--forget is about what a saved rule remembers. Add --rule, or leave it out.",
        "--forget 옵션은 저장된 규칙이 기억하는 설정에 쓰는 것입니다. --rule 옵션을 더하거나 이 옵션을 빼세요.",
    ),
    "no_audit_folder": (
        "{path} is not an audit's folder. To start an audit of a pool, name a folder for its batches, as in -o audit/.",
        "{path} 경로는 감사 폴더가 아닙니다. 풀의 감사를 시작하려면 -o audit/처럼 배치를 저장할 폴더를 지정하세요.",
    ),
    "two_formats": (
        "Give one of --json and --markdown.",
        "--json과 --markdown 중 하나만 지정하세요.",
    ),
    "digits_in_json": (
        "--digits has no effect on JSON, which keeps every digit. Leave it out.",
        "JSON에는 모든 자릿수가 그대로 담기므로 --digits 옵션은 영향을 주지 않습니다. 이 옵션을 빼세요.",
    ),
    "not_a_document": (
        "Cannot tell what to write to {path}. For the tables, end the name with .docx or .xlsx.",
        "{path} 파일에 무엇을 저장할지 알 수 없습니다. 표를 저장하려면 확장자를 .docx 또는 .xlsx로 하세요.",
    ),
    "wrote": ("Wrote {path}.", "{path} 파일을 저장했습니다."),
    "on.metric_list": ("the list of metrics", "지표 목록"),
    "on.csv": ("CSV", "CSV 출력"),
    "two_table_formats": (
        "Give one of --csv, --output, --json and --markdown.",
        "--csv, --output, --json, --markdown 중 하나만 지정하세요.",
    ),
    "baseline_score": (
        "--baseline needs one --score to set against it.",
        "--baseline을 쓰려면 비교할 --score가 하나 필요합니다.",
    ),
    "not_binary": (
        "{command} takes one model and two classes. Give one --score and, where there are more classes, name one with --positive and add --one-vs-rest.",
        "{command}에는 모델 하나와 클래스 둘이 필요합니다. --score는 하나만 지정하고, 클래스가 더 많으면 --positive로 하나를 고른 뒤 --one-vs-rest를 추가하세요.",
    ),
    "one_label_only": (
        "{command} takes one label at a time. Give one --label and its --score.",
        "{command} 명령은 한 번에 레이블 하나만 받습니다. --label 하나와 그 레이블의 --score를 지정하세요.",
    ),
    "choosing": (
        "Choosing a threshold",
        "임계값 선택",
    ),
    "two_thresholds": (
        "--rule, --match and the options of choose (such as --require, --review-cost and --capacity) each set the threshold. Give one of them. To change a saved rule, choose again.",
        "--rule, --match, choose의 옵션(--require, --review-cost, --capacity 등)은 모두 임계값을 정합니다. 하나만 지정하세요. 저장된 규칙을 바꾸려면 다시 고르세요.",
    ),
    "net_benefit_of_one": (
        "--thresholds is for the net benefit of one model of two classes. Name one --score, or draw several with plot net-benefit.",
        "--thresholds는 클래스가 둘인 모델 하나의 순편익에 씁니다. --score를 하나만 지정하거나, 여러 모델은 plot net-benefit으로 그리세요.",
    ),
    "bins_of_one": (
        "Of several models, classes or labels, only the JSON has the bins. Add --json, or leave out --bins and --strategy.",
        "모델, 클래스, 레이블이 여럿이면 구간별 표는 JSON에만 나옵니다. --json을 추가하거나 --bins와 --strategy를 빼세요.",
    ),
    "goal_of_cohorts": (
        "A threshold is chosen on one file. Save it with choose -o rule.json, and draw the cohorts with --rule.",
        "임계값은 파일 하나에서 고릅니다. choose -o rule.json으로 저장한 뒤 --rule 옵션으로 코호트를 그리세요.",
    ),
    "slices_of_one_model": (
        "The calibration plot draws slices for one model of two classes. Name one --score, or leave out --by.",
        "calibration 그래프는 클래스가 둘인 모델 하나만 집단별로 그립니다. --score를 하나만 지정하거나 --by를 빼세요.",
    ),
    "calibration_threshold": (
        "The calibration plot shows no threshold, so a goal or --match has no effect on it. Leave it out.",
        "calibration 그래프에는 임계값이 나오지 않으므로 목표나 --match는 효과가 없습니다. 옵션을 빼세요.",
    ),
    "no_effect": (
        "--{flag} has no effect on {subject}. {fix}",
        "--{flag} 옵션은 {subject}에 영향을 주지 않습니다. {fix}",
    ),
    "on.plot": (
        "the {kind} plot",
        "{kind} 그래프",
    ),
    "on.plain_sweep": (
        "sweep without --intervals",
        "--intervals가 없는 sweep",
    ),
    "on.metrics": (
        "these --metrics",
        "지정한 --metrics",
    ),
    "fix.leave_out": (
        "Leave it out.",
        "옵션을 빼세요.",
    ),
    "fix.one_slice": (
        "For one slice, use --where.",
        "일부 행만 보려면 --where를 쓰세요.",
    ),
    "fix.slices_plot": (
        "Draw one slice with --where, or all with the slices plot.",
        "하나만 그리려면 --where를, 모두 그리려면 slices 그래프를 쓰세요.",
    ),
    "fix.thresholds": (
        "Give --thresholds.",
        "--thresholds를 쓰세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
