"""A strategy service that needs only the proto files: the rarer a member's fitness, the more it breeds.

    pip install grpcio grpcio-tools
    python strategy.py
    isoline services add rarity 127.0.0.1:50051
    isoline swap last --set selection.strategy=rarity
"""
import hmac
import os
import sys
from array import array
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc

NAME, VERSION = "rarity", "1"


def weigh(merits):
    counts = Counter(merits)
    return [1 / counts[merit] for merit in merits]


sys.path.append(str(Path(__file__).resolve().parents[2] / "proto"))
messages, services = grpc.protos_and_services("isoline/v1/selection.proto")
ADDRESS = os.environ.get("ISOLINE_LISTEN", "127.0.0.1:50051")
TOKEN = os.environ.get("ISOLINE_SERVICE_TOKEN")


def admit(context):
    given = dict(context.invocation_metadata()).get("authorization", "")
    if TOKEN and not hmac.compare_digest(given, f"Bearer {TOKEN}"):
        context.abort(grpc.StatusCode.UNAUTHENTICATED, "The token is wrong or missing.")


class Strategy(services.SelectionServiceServicer):
    def Describe(self, request, context):
        admit(context)
        return messages.SelectionServiceDescribeResponse(name=NAME, version=VERSION, needs_genomes=False)

    def Weigh(self, request, context):
        admit(context)
        weights = (array("d", weigh(array("d", population.merits))) for population in request.populations)
        return messages.WeighResponse(version=VERSION, weights=[{"values": own.tobytes()} for own in weights])


host = ADDRESS.rsplit(":", 1)[0]
if not TOKEN and host not in ("127.0.0.1", "localhost", "[::1]"):
    sys.exit("Beyond loopback, set ISOLINE_SERVICE_TOKEN.")
# A connection's limited age lets the runners find new replicas.
limits = {"grpc.max_receive_message_length": 64 << 20, "grpc.max_connection_age_ms": 30_000}
server = grpc.server(ThreadPoolExecutor(4), options=list(limits.items()))
services.add_SelectionServiceServicer_to_server(Strategy(), server)
port = server.add_insecure_port(ADDRESS)
server.start()
print(f"{host}:{port}", flush=True)
server.wait_for_termination()
