"""The operating system's common errors, by their names in `errno`."""

SYSTEM_ERRORS = {
    "ENOENT": ("No such file or directory", "파일이나 폴더가 없습니다"),
    "EACCES": ("Permission denied", "접근 권한이 없습니다"),
    "EPERM": ("Operation not permitted", "허용되지 않는 작업입니다"),
    "EISDIR": ("Is a directory", "파일이 아니라 폴더입니다"),
    "ENOTDIR": ("Not a directory", "폴더가 아닙니다"),
    "EEXIST": ("File exists", "파일이 이미 있습니다"),
    "ENOTEMPTY": ("Directory not empty", "폴더가 비어 있지 않습니다"),
    "ENOSPC": ("No space left on device", "디스크 공간이 부족합니다"),
    "EDQUOT": ("Disk quota exceeded", "디스크 할당량을 초과했습니다"),
    "EFBIG": ("File too large", "파일이 너무 큽니다"),
    "EROFS": ("Read-only file system", "읽기 전용 파일 시스템입니다"),
    "ENAMETOOLONG": ("File name too long", "파일 이름이 너무 깁니다"),
    "ELOOP": ("Too many levels of symbolic links", "심볼릭 링크가 순환하거나 너무 깊습니다"),
    "EMFILE": ("Too many open files", "열린 파일이 너무 많습니다"),
    "EBUSY": ("Device or resource busy", "다른 프로그램이 사용 중입니다"),
    "ENOMEM": ("Cannot allocate memory", "메모리가 부족합니다"),
    "EIO": ("Input/output error", "입출력 오류가 발생했습니다"),
    "EINVAL": ("Invalid argument", "경로나 인수가 올바르지 않습니다"),
    "other": ("{cause}", "시스템 오류({cause})"),
}
