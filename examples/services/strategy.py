"""A strategy service written against the proto files: the rarer a member's genome, the more it breeds.

It shows the contract, for a service in any language. A strategy in Python needs none of this code:
`isoline serve selection --module mine.py` serves a plain function.

    pip install grpcio grpcio-tools    # or: apt install python3-grpcio python3-grpc-tools
    python3 strategy.py
    isoline services add rarity 127.0.0.1:50051
    isoline swap last --set selection.strategy=rarity
"""

import hmac
import json
import os
import sys
from array import array
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import grpc
from grpc_tools import protoc

NAME, VERSION = "rarity", "2"
ADDRESS = os.environ.get("ISOLINE_LISTEN", "127.0.0.1:50051")
TOKEN = os.environ.get("ISOLINE_SERVICE_TOKEN")
PROTO = Path(__file__).resolve().parents[2] / "proto"

with TemporaryDirectory() as generated:
    files = [f"{PROTO}/isoline/v1/{name}.proto" for name in ("genomes", "selection")]
    outputs = [f"--python_out={generated}", f"--grpc_python_out={generated}"]
    if protoc.main(["protoc", f"-I{PROTO}", *outputs, *files]) != 0:
        sys.exit("The proto files could not be compiled.")
    # As a package of its own, so that it comes before an installed client of the same name.
    Path(generated, "isoline", "__init__.py").touch()
    sys.path.insert(0, generated)
    from isoline.v1 import selection_pb2 as messages
    from isoline.v1 import selection_pb2_grpc as services


def read_genomes(genomes):
    """A tuple for each member: of 0s and 1s, or on a native space of its coordinates."""
    data, loci = genomes.data, genomes.loci
    if loci == 0:
        ends = zip(accumulate(genomes.lengths), genomes.lengths)
        return [tuple(array("d", data[end - length : end])) for end, length in ends]
    width = (loci + 7) // 8
    rows = (data[start : start + width] for start in range(0, len(data), width))
    return [tuple(row[locus // 8] >> locus % 8 & 1 for locus in range(loci)) for row in rows]


def weigh(population):
    """The merits are in array("d", population.merits), and the births in population.born_at."""
    power = json.loads(population.params or "{}").get("power", 1)
    genomes = read_genomes(population.genomes)
    counts = Counter(genomes)
    return [1 / counts[genome] ** power for genome in genomes]


def admit(context):
    given = dict(context.invocation_metadata()).get("authorization", "")
    if TOKEN and not hmac.compare_digest(given, f"Bearer {TOKEN}"):
        context.abort(grpc.StatusCode.UNAUTHENTICATED, "The token is wrong or missing.")


class Strategy(services.SelectionServiceServicer):
    def Describe(self, request, context):
        admit(context)
        return messages.SelectionServiceDescribeResponse(
            name=NAME, version=VERSION, needs_genomes=True
        )

    def Weigh(self, request, context):
        admit(context)
        weights = [{"values": array("d", weigh(own)).tobytes()} for own in request.populations]
        return messages.WeighResponse(version=VERSION, weights=weights)


host = ADDRESS.rsplit(":", 1)[0]
if not TOKEN and host not in ("127.0.0.1", "localhost", "[::1]"):
    sys.exit("Beyond loopback, set ISOLINE_SERVICE_TOKEN.")
limits = {"grpc.max_receive_message_length": 64 << 20}
server = grpc.server(ThreadPoolExecutor(4), options=list(limits.items()))
services.add_SelectionServiceServicer_to_server(Strategy(), server)
port = server.add_insecure_port(ADDRESS)
server.start()
print(f"{host}:{port}", flush=True)
server.wait_for_termination()
