// A process of its own, so that the agent does not wait for the channels.
import { sendApprovalRequest } from "@anu/pretooluse-rules";
import { workspaceAt } from "@anu/workspace";

const [workspace = "", hit = ""] = process.argv.slice(2);
void sendApprovalRequest(workspaceAt(workspace), hit);
