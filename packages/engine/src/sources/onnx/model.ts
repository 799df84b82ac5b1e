import protobuf from 'protobufjs';

/** The fields of `onnx.proto` that are read or changed. All others are carried along as they are. */
const SCHEMA = `
  syntax = "proto2";
  message Model { optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
  message OperatorSet { optional string domain = 1; optional int32 version = 2; }
  message Graph { repeated Node nodes = 1; repeated Tensor initializers = 5; }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5;
  }
  message Attribute {
    optional string name = 1; optional int64 integer = 3; optional Tensor tensor = 5; optional Graph graph = 6;
    optional int32 type = 20;
  }
  message Tensor {
    repeated int64 dimensions = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9;
    repeated Entry external = 13;
  }
  message Entry { optional string key = 1; optional string value = 2; }
`;

export interface OnnxModel {
  graph: OnnxGraph | null;
  operatorSets: { domain: string; version: number }[];
}

export interface OnnxGraph {
  nodes: OnnxNode[];
  initializers: OnnxTensor[];
}

export interface OnnxNode {
  operator: string;
  inputs: string[];
  outputs: string[];
  attributes: { name: string; type: number; integer?: unknown; tensor?: OnnxTensor | null; graph?: OnnxGraph | null }[];
}

export interface OnnxTensor {
  name: string;
  type: number;
  dimensions: unknown[];
  data: Uint8Array;
  external?: { key: string; value: string }[];
}

const modelType = () => protobuf.parse(SCHEMA).root.lookupType('Model');

export function decodeOnnx(bytes: Uint8Array): OnnxModel {
  const reader = protobuf.Reader.create(bytes);
  reader.discardUnknown = false;
  return modelType().decode(reader) as unknown as OnnxModel;
}

export function encodeOnnx(model: OnnxModel): Uint8Array {
  return modelType().encode(model).finish();
}

/** A graph and those inside it, such as the branches of a merged decoder, outermost first. */
export function graphsOf(graph: OnnxGraph | null | undefined): OnnxGraph[] {
  if (!graph) return [];
  return [graph, ...graph.nodes.flatMap((node) => node.attributes.flatMap((attribute) => graphsOf(attribute.graph)))];
}
