export { OTLPLogExporter } from '@opentelemetry/exporter-logs-otlp-http'
export { resourceFromAttributes } from '@opentelemetry/resources'
export { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs'
