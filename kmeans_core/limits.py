"""How much the app and the command line accept. Past a limit comes a quick refusal."""

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 1000 * 2**20  # a workbook or Parquet file, once decompressed
MAX_ROWS = 2_000_000
MAX_COLUMNS = 30_000
MAX_CELLS = 100_000_000  # rows × columns, as read and again after one-hot coding
MAX_VALUE = 1e100  # far enough below the largest float that sums of squares cannot overflow
MAX_SHEET_CELLS = 20_000_000  # from A1 to a sheet's farthest cell
MAX_SHEET_MEMORY = 3 * 2**30  # bytes, for the process that unpacks a workbook
MAX_SHEET_SECONDS = 120
LARGE_CELLS = 1_000_000  # not a limit: a larger table keeps fewer results, to save memory
MAX_CATEGORIES = 100  # one-hot columns made from one category
MAX_IMAGE_PIXELS = 50_000_000
MAX_NAME_LENGTH = 60  # characters in a cluster's name

MAX_K = 100
MAX_NSTART = 100
MAX_MAXITER = 300
MAX_SEED = 2**32 - 1

MAX_MODEL_BYTES = 20 * 2**20
MAX_MODEL_TEXT = 10_000  # characters in a column name or category of a saved model
MAX_XLSX_ROWS = 1_048_575  # all that a worksheet holds under its header
MAX_XLSX_COLUMNS = 16_379  # all that it holds beside the five that are added
MAX_XLSX_CELLS = 5_000_000  # a workbook is built in memory, cell by cell

MAX_QUESTION_POINTS, MAX_QUESTION_K = 30, 6
MAX_POINT_NAME, MAX_QUESTION_TITLE, MAX_QUESTION_TEXT = 20, 100, 600  # characters
MAX_TYPED_POINTS = 3_000  # characters
MAX_CLASS_SET = 500  # questions

MAX_LINK_LENGTH = 40_000  # characters in a shared address's values
MAX_LINK_COORDINATE = 1_000_000  # of a centroid placed on a sample
MAX_DRAWN_ROWS = 10_000  # points in a picture, and in a table that is edited with the brush
MAX_STROKE_POINTS = 2_500  # in one stroke of the brush
MAX_ACTIONS = 100  # edits that the player can send at once
MAX_IMAGE_BYTES = 30 * 2**20

MAX_VISITS_MEMORY = 3 * 2**30  # bytes for all of the app's visits together, unless it is told more
KEEP_VISIT_MINUTES = 120  # after its connection is lost
BYTES_A_PYTHON_CELL = 60  # where each cell is an object of its own, as in a workbook


def bytes_to_hold(cells: int, unpacked: int) -> int:
    """About what a table takes once read: its numbers, and its cells as they were written."""
    return 12 * cells + unpacked


def bytes_to_cluster(rows: int, columns: int) -> int:
    """About the most that clustering a table and writing it out take on top of that."""
    return rows * (22 * columns + 400)
