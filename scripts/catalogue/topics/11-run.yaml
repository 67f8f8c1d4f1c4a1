title: Drift and faults
codes:
  resource-drift:
    meaning: A saved plan shows that an object was changed or deleted outside Terraform; apply, or change the configuration to match.
    command: drift --plan plan.json
    files:
      main.tf: |
        resource "aws_sqs_queue" "jobs" {
          delay_seconds = 10
        }
      plan.json: |
        {
          "format_version": "1.2",
          "planned_values": {},
          "resource_drift": [{
            "address": "aws_sqs_queue.jobs", "mode": "managed", "type": "aws_sqs_queue", "name": "jobs",
            "change": { "actions": ["update"], "before": { "delay_seconds": 10 }, "after": { "delay_seconds": 60 } }
          }]
        }
  internal-error:
    meaning: A bug in tfwalk kept it from checking one root, so the run is incomplete; report it with the text of the message.
    noExample: It takes a bug.
